package main

import (
	"fmt"
	"os"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

const programName = "max.exe"

// startTied puts max in a job that Windows ends with the supervisor, so its handle is never closed.
func startTied(cmd *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{
		BasicLimitInformation: windows.JOBOBJECT_BASIC_LIMIT_INFORMATION{LimitFlags: windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE},
	}
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	// If the job cannot take it, max still runs and is still restarted.
	_ = cmd.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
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
