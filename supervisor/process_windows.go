package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

const programName = "max.exe"

// inherit passes a file to cmd, and returns its handle there.
func inherit(cmd *exec.Cmd, file *os.File) uintptr {
	handle := file.Fd()
	// Start reports a bad handle
	_ = windows.SetHandleInformation(windows.Handle(handle), windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT)
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(handle)}}
	if _, err := windows.GetConsoleCP(); err != nil { // with no console to share, max would open its own
		cmd.SysProcAttr.CreationFlags = windows.CREATE_NO_WINDOW
	}
	return handle
}

func showOnDesktop(text string) {
	if message, err := windows.UTF16PtrFromString(text); err == nil {
		title := windows.StringToUTF16Ptr("MAX has stopped")
		_, _ = windows.MessageBox(0, message, title, windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	}
}

// startTied puts max in a job that Windows ends with the supervisor, so its handle is never closed.
// What max starts has jobs of its own, which end with max.
func startTied(cmd *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{
		BasicLimitInformation: windows.JOBOBJECT_BASIC_LIMIT_INFORMATION{
			LimitFlags: windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
		},
	}
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	// If the job cannot take it, max still runs and is still restarted.
	_ = cmd.Process.WithHandle(func(handle uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(handle))
	})
	return nil
}

// endingOf reads the status that Windows gives an unhandled exception as a crash.
func endingOf(state *os.ProcessState) ending {
	code := state.ExitCode()
	switch status := windows.NTStatus(code); {
	case status == windows.STATUS_CONTROL_C_EXIT:
		return ending{code: code}
	case status >= 1<<31:
		return ending{code: code, crash: fmt.Sprintf("exception %#x", uint32(status))}
	}
	return exitedWith(code)
}
