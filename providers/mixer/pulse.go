//go:build !windows

package mixer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jfreymuth/pulse/proto"
)

const (
	defaultSink = "@DEFAULT_SINK@"
	normal      = float64(proto.VolumeNorm)
	reconnect   = 5 * time.Second
)

// connected does work with the sound server. notify, which may be nil, gets the server's own messages.
func connected(ctx context.Context, notify func(message any), work func(*proto.Client) error) error {
	client, connection, err := proto.Connect("")
	if err != nil {
		return fmt.Errorf("the sound server does not answer: %w", err)
	}
	defer connection.Close()
	defer context.AfterFunc(ctx, func() { _ = connection.Close() })()
	client.Callback = func(message any) { // the library calls it unchecked when the server goes away
		if notify != nil {
			notify(message)
		}
	}
	name := proto.PropList{"application.name": proto.PropListString("MAX")}
	if err := client.Request(&proto.SetClientName{Props: name}, &proto.SetClientNameReply{}); err != nil {
		return err
	}
	return work(client)
}

func speaker(client *proto.Client) (*proto.GetSinkInfoReply, error) {
	var sink proto.GetSinkInfoReply
	err := client.Request(&proto.GetSinkInfo{SinkIndex: proto.Undefined, SinkName: defaultSink}, &sink)
	if err != nil {
		return nil, fmt.Errorf("there is no speaker: %w", err)
	}
	return &sink, nil
}

// speakers are the default output and all real ones. Any other is virtual, and may lead to the microphone.
func speakers(client *proto.Client) ([]uint32, error) {
	const hardware = 0x4 // PA_SINK_HARDWARE
	var sinks proto.GetSinkInfoListReply
	usual, err := speaker(client)
	if err = cmp.Or(err, client.Request(&proto.GetSinkInfoList{}, &sinks)); err != nil {
		return nil, err
	}
	indexes := []uint32{usual.SinkIndex}
	for _, sink := range sinks {
		if sink.Flags&hardware != 0 {
			indexes = append(indexes, sink.SinkIndex)
		}
	}
	return indexes, nil
}

func loudest(channels proto.ChannelVolumes) float64 { return float64(slices.Max(append(channels, 0))) }

// Level reads the default speaker's volume.
func (System) Level(ctx context.Context) (level Level, err error) {
	err = connected(ctx, nil, func(client *proto.Client) error {
		sink, err := speaker(client)
		if err == nil {
			level = Level{Percent: math.Round(100 * loudest(sink.ChannelVolumes) / normal), Muted: sink.Mute}
		}
		return err
	})
	return level, err
}

// SetLevel sets it, and keeps the balance between its channels.
func (System) SetLevel(ctx context.Context, level Level) error {
	return connected(ctx, nil, func(client *proto.Client) error {
		sink, err := speaker(client)
		if err != nil {
			return err
		}
		top := loudest(sink.ChannelVolumes)
		for i, volume := range sink.ChannelVolumes {
			share := 1.0
			if top > 0 {
				share = float64(volume) / top
			}
			sink.ChannelVolumes[i] = uint32(math.Round(share * normal * level.Percent / 100))
		}
		volume := &proto.SetSinkVolume{SinkIndex: sink.SinkIndex, ChannelVolumes: sink.ChannelVolumes}
		if err := client.Request(volume, nil); err != nil {
			return err
		}
		return client.Request(&proto.SetSinkMute{SinkIndex: sink.SinkIndex, Mute: level.Muted}, nil)
	})
}

// Streams lists the other programs' sound.
func (System) Streams(ctx context.Context) (streams []Stream, err error) {
	var inputs proto.GetSinkInputInfoListReply
	var audible []uint32
	err = connected(ctx, nil, func(client *proto.Client) (err error) {
		if audible, err = speakers(client); err != nil {
			return err
		}
		return client.Request(&proto.GetSinkInputInfoList{}, &inputs)
	})
	if err != nil {
		return nil, err
	}
	for _, input := range inputs {
		property := func(name string) string { return strings.TrimSuffix(string(input.Properties[name]), "\x00") }
		own := property("application.process.id") == strconv.Itoa(os.Getpid())
		// A stream with no client is the server's own plumbing, which MAX's voice may pass through.
		plumbing := input.ClientIndex == proto.Undefined || !slices.Contains(audible, input.SinkIndex)
		if own || plumbing || !input.VolumeWritable {
			continue
		}
		program := property("application.name")
		stream := Stream{
			ID:      strconv.FormatUint(uint64(input.SinkInputIndex), 10),
			Program: cmp.Or(property("module-stream-restore.id"), program),
			Playing: !input.Corked && !input.Muted && !strings.HasPrefix(program, "speech-dispatcher"),
		}
		for _, volume := range input.ChannelVolumes {
			stream.Gains = append(stream.Gains, math.Pow(float64(volume)/normal, 3)) // PulseAudio's scale is cubic
		}
		streams = append(streams, stream)
	}
	return streams, nil
}

// SetGains sets a stream's volume.
func (System) SetGains(ctx context.Context, id string, gains []float64) error {
	index, err := strconv.ParseUint(id, 10, 32)
	if err != nil {
		return err
	}
	request := &proto.SetSinkInputVolume{SinkInputIndex: uint32(index)}
	for _, gain := range gains {
		request.ChannelVolumes = append(request.ChannelVolumes, uint32(math.Round(math.Cbrt(gain)*normal)))
	}
	return connected(ctx, nil, func(client *proto.Client) error { return client.Request(request, nil) })
}

// Watch calls changed whenever the streams may have changed, until ctx ends. changed must not block.
func (System) Watch(ctx context.Context, changed func()) {
	for ctx.Err() == nil {
		watchConnection(ctx, changed)
		select {
		case <-ctx.Done():
		case <-time.After(reconnect):
		}
	}
}

func watchConnection(ctx context.Context, changed func()) {
	ctx, lost := context.WithCancel(ctx)
	defer lost()
	notify := func(message any) {
		if _, closed := message.(*proto.ConnectionClosed); closed {
			lost()
		}
		changed()
	}
	_ = connected(ctx, notify, func(client *proto.Client) error { // Watch tries again
		err := client.Request(&proto.Subscribe{Mask: proto.SubscriptionMaskSinkInput}, nil)
		if err == nil {
			changed() // for whatever came before the subscription
			<-ctx.Done()
		}
		return err
	})
}
