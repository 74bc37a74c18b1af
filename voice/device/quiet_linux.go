package device

/*
#cgo LDFLAGS: -ldl
#define _GNU_SOURCE
#include <dlfcn.h>

static void say_nothing() {}

static void silence(void) {
	const char *setters[] = {"snd_lib_error_set_handler", "jack_set_error_function", "jack_set_info_function"};
	for (int i = 0; i < 3; i++) {
		void (*set)(void (*)()) = dlsym(RTLD_DEFAULT, setters[i]);
		if (set) set(say_nothing);
	}
}
*/
import "C"

// silenceDrivers stops ALSA and JACK from printing every device that they probe and do not find.
func silenceDrivers() { C.silence() }
