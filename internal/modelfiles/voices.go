package modelfiles

import (
	"path"
	"strings"
)

// PiperVoice is a voice that MAX can speak in. All were trained on public-domain recordings.
type PiperVoice struct {
	Set
	// Speaker is its name for a person, and in lower case its value in the settings.
	Speaker string
	// Kind is its accent and sex.
	Kind string
	// Slow marks a larger network, which takes several times as long.
	Slow bool
}

// Voices starts with the default, which is part of Core. The others are downloaded when wanted.
var Voices = []PiperVoice{
	{Speaker: "Linda", Kind: "American, female", Set: Voice},
	{Speaker: "Kristin", Kind: "American, female", Set: piper("Kristin voice", "en_US-kristin-medium",
		file{size: 63531379, sum: "5849957f929cbf720c258f8458692d6103fff2f0e3d3b19c8259474bb06a18d4"},
		file{size: 4968, sum: "5681426d4aead22195de70531eeeeddb46493cfaffc5764b2ea3db73428b651c"})},
	{Speaker: "John", Kind: "American, male", Set: piper("John voice", "en_US-john-medium",
		file{size: 63531379, sum: "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"},
		file{size: 4965, sum: "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"})},
	{Speaker: "Norman", Kind: "American, male", Set: piper("Norman voice", "en_US-norman-medium",
		file{size: 63531379, sum: "b9739443232a80a59c7d18810dd856899bf16a7964725f5ab81ea49b1351cb71"},
		file{size: 4968, sum: "6c2db7f558a4a8deb9fe822583c1c5105f6c4e834dd0f9de8ad17a888ee9fe1d"})},
	{Speaker: "Cori", Kind: "British, female", Slow: true, Set: piper("Cori voice", "en_GB-cori-high",
		file{size: 114219352, sum: "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"},
		file{size: 4963, sum: "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"})},
}

// piper takes Piper's own id of a voice, which is its locale, speaker and quality.
func piper(name, id string, network, config file) Set {
	parts := strings.Split(id, "-")
	network.remote = path.Join("en", path.Join(parts...), id+".onnx")
	config.remote = network.remote + ".json"
	return Set{
		Name: name, dir: "piper-" + parts[1],
		repo: "rhasspy/piper-voices", revision: "787e2bde51f316fdd6727dbe37b765f37c766413",
		files: []file{network, config},
	}
}

// ID is the voice's value in the settings.
func (v PiperVoice) ID() string { return strings.ToLower(v.Speaker) }

// Network is the path of the voice's model. Its configuration has ".json" added.
func (v PiperVoice) Network() string { return v.Path(v.files[0].name()) }

// VoiceIDs lists the values that name a voice.
func VoiceIDs() (ids []string) {
	for _, v := range Voices {
		ids = append(ids, v.ID())
	}
	return ids
}

// VoiceOf returns the voice with that id, or else the default.
func VoiceOf(id string) PiperVoice {
	for _, v := range Voices {
		if v.ID() == id {
			return v
		}
	}
	return Voices[0]
}
