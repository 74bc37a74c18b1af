//go:build !linux

package device

import "github.com/gordonklaus/portaudio"

func capture(p portaudio.StreamParameters, take func([]float32)) (stream, error) {
	return portaudio.OpenStream(p, take)
}
