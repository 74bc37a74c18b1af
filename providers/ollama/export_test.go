package ollama

import "os"

// Started is the server that l started, if any.
func (l *Local) Started() *os.Process {
	if l.server.child == nil {
		return nil
	}
	return l.server.child.Process
}
