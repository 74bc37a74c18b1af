package settings

import (
	"errors"
	"regexp"
	"strings"

	"max/internal/modelfiles"
)

// Settings of the voice and the local model.
var (
	WakeName = define(Setting{
		Key:     "wake.name",
		Default: "Max",
		Check:   spokenName,
		Loosens: never,
		Help:    "The name that MAX answers to.",
	})
	WakeMode = define(Setting{
		Key:     "wake.mode",
		Default: "name",
		Check:   OneOf("name", "push", "open"),
		Loosens: towards("push", "name", "open"),
		Help:    "When MAX listens: after its name, on push to talk, or always (name, push, open).",
	})
	FollowUp = define(Setting{
		Key:     "wake.follow_up_seconds",
		Default: "5",
		Check:   Between(0, 60),
		Loosens: higher,
		Help:    "How long after a reply the next request needs no name.",
	})
	Patience = define(Setting{
		Key:     "voice.patience",
		Default: "1",
		Check:   Between(0.5, 4),
		Loosens: never,
		Help:    "Multiplies how long MAX waits in a pause before it answers.",
	})
	VoiceName = define(Setting{
		Key:     "voice.name",
		Default: modelfiles.Voices[0].ID(),
		Check:   OneOf(modelfiles.VoiceIDs()...),
		Loosens: never,
		Help:    "The voice that MAX speaks in (" + strings.Join(modelfiles.VoiceIDs(), ", ") + ").",
	})
	Recognizer = define(Setting{
		Key:     "voice.recognizer",
		Default: "automatic",
		Check:   OneOf("automatic", "fast", "accurate"),
		Loosens: never,
		Help:    "Which recogniser hears a request (automatic, fast, accurate). Automatic goes by this PC's speed.",
	})
	Volume = define(Setting{
		Key:     "voice.volume",
		Default: "80",
		Check:   Between(0, 100),
		Loosens: never,
		Help:    "The loudness of MAX's voice, in percent.",
	})
	Speed = define(Setting{
		Key:     "voice.speed",
		Default: "1",
		Check:   Between(0.5, 2),
		Loosens: never,
		Help:    "How fast MAX speaks; 1 is the voice's own pace.",
	})
	Microphone = define(Setting{
		Key:     "voice.microphone",
		Loosens: never,
		Help:    "The microphone's name, as `max doctor` lists it. Empty uses the system's default.",
	})
	Speaker = define(Setting{
		Key:     "voice.speaker",
		Loosens: never,
		Help:    "The speaker's name, as `max doctor` lists it. Empty uses the system's default.",
	})
	Mute = define(Setting{
		Key:     "voice.mute",
		Default: "off",
		Check:   Switch,
		Loosens: towards("on", "off"),
		Help:    "Closes the microphone.",
	})
	LocalModel = define(Setting{
		Key:     "local.model",
		Loosens: never,
		Help:    "The Ollama model that answers. Empty picks one that fits the hardware.",
	})
)

var namePattern = regexp.MustCompile(`^\pL[\pL'-]{1,19}( \pL[\pL'-]{0,19}){0,2}$`)

func spokenName(value string) (string, error) {
	if !namePattern.MatchString(value) {
		return "", errors.New("it must be one to three words of letters, such as Max or Hey Juno")
	}
	return value, nil
}
