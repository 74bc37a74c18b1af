package child

import (
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}

// family is a job that Windows ends when MAX releases it or dies. Should the job fail, the
// child still works and can still be killed.
type family struct{ job windows.Handle }

func newFamily() family {
	job, _ := windows.CreateJobObject(nil, nil)
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return family{job}
}

func (f family) adopt(p *os.Process) {
	_ = p.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(f.job, windows.Handle(handle)) })
}

func (f family) release() { _ = windows.CloseHandle(f.job) }

func (f family) kill(p *os.Process) error {
	err := p.Kill()
	_ = windows.TerminateJobObject(f.job, 1)
	return err
}
