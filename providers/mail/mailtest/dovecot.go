// Package mailtest runs a real Dovecot and an SMTP server on loopback.
package mailtest

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"max/internal/testkit"
)

// Password is every user's.
const Password = "open-sesame"

const configuration = `
base_dir = %[1]s/run
state_dir = %[1]s/run
log_path = %[1]s/log
protocols = imap
listen = 127.0.0.1
ssl = yes
ssl_cert = <%[1]s/cert.pem
ssl_key = <%[1]s/key.pem
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
mail_max_userip_connections = 100
first_valid_uid = 1
default_login_user = %[2]s
default_internal_user = %[2]s
default_internal_group = %[3]s
passdb {
  driver = static
  args = password=%[4]s
}
userdb {
  driver = static
  args = uid=%[2]s gid=%[3]s home=%[1]s/home/%%u
}
namespace inbox {
  inbox = yes
  mailbox Brouillons {
    special_use = \Drafts
    auto = create
  }
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  service_count = 0
  inet_listener imap {
    port = %[5]s
  }
  inet_listener imaps {
    port = %[6]s
  }
}
`

// dovecot is the one server of a test binary. Its Drafts folder is known only by its use, and it
// has no Sent folder at first.
type dovecot struct {
	dir           string
	plain, secure string // host:port
	process       *exec.Cmd
}

var shared struct {
	once   sync.Once
	server *dovecot
	err    error
}

// Main is the TestMain of a package that makes mailboxes. It stops the server at the end.
func Main(m *testing.M) {
	code := m.Run()
	Stop()
	os.Exit(code)
}

// Stop ends the server, if one was started. The next mailbox starts another.
func Stop() {
	if d := shared.server; d != nil {
		if d.process != nil && d.process.Process != nil {
			_ = d.process.Process.Signal(syscall.SIGTERM)
			_ = d.process.Wait()
		}
		_ = os.RemoveAll(d.dir)
	}
	shared.once, shared.server, shared.err = sync.Once{}, nil, nil
}

func program(name string) (string, error) {
	if path, err := exec.LookPath(name); err == nil {
		return path, nil
	}
	return exec.LookPath("/usr/sbin/" + name)
}

func server(t testing.TB) *dovecot {
	t.Helper()
	path, err := program("dovecot")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("needs Dovecot, which `make test` installs")
	}
	shared.once.Do(func() {
		shared.server = &dovecot{plain: testkit.FreeAddress(t), secure: testkit.FreeAddress(t)}
		shared.err = cmp.Or(err, shared.server.start(path))
	})
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	return shared.server
}

func (d *dovecot) start(path string) (err error) {
	if d.dir, err = os.MkdirTemp("", "dovecot"); err != nil { // short, for the sockets in it
		return err
	}
	if err := d.configure(); err != nil {
		return err
	}
	d.process = exec.Command(path, "-F", "-c", d.file("dovecot.conf"))
	d.process.Stderr = os.Stderr
	d.process.SysProcAttr = endsWithParent()
	if err := d.process.Start(); err != nil {
		return err
	}
	for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", d.plain); err == nil {
			return conn.Close()
		}
	}
	log, _ := os.ReadFile(d.file("log"))
	return fmt.Errorf("dovecot did not start: %s", log)
}

func (d *dovecot) file(name string) string { return filepath.Join(d.dir, name) }

func (d *dovecot) configure() error {
	owner, err := user.Current()
	if err == nil && owner.Uid == "0" { // Dovecot serves no mail as root
		owner, err = user.Lookup("dovecot")
	}
	if err != nil {
		return err
	}
	group, err := user.LookupGroupId(owner.Gid)
	if err != nil {
		return err
	}
	_, plain, _ := net.SplitHostPort(d.plain)
	_, secure, _ := net.SplitHostPort(d.secure)
	text := fmt.Sprintf(configuration, d.dir, owner.Username, group.Name, Password, plain, secure)
	return errors.Join(
		os.Chmod(d.dir, 0o755),
		os.Mkdir(d.file("home"), 0o700),
		os.Chmod(d.file("home"), 0o777),
		os.WriteFile(d.file("cert.pem"), identity().certificate, 0o600),
		os.WriteFile(d.file("key.pem"), identity().key, 0o600),
		os.WriteFile(d.file("dovecot.conf"), []byte(text), 0o644),
	)
}
