package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"max/app/core"
	"max/audit/settings"
	"max/internal/modelfiles"
	"max/providers/wiki"
	"max/providers/wordnet"
	"max/retrieval/document"
	"max/tiers/skills/lookup"
)

func (c *call) setupCommand() *cobra.Command {
	var from string
	var basic bool
	command := c.command("setup", "Get the models that are missing or damaged", cobra.NoArgs,
		func(ctx context.Context, m *core.Core, _ []string) error {
			if from != "" {
				from = c.path(from)
			}
			report, finish := c.progress()
			err := m.Setup.Run(ctx, from, report)
			noChat := errors.As(err, new(core.ChatModelError))
			var noAccurate error
			if (err == nil || noChat) && !basic && settings.Recognizer.Get(m.Log) != "fast" {
				if from == "" && !modelfiles.Accurate.Present() {
					finish()
					c.announceAccurate()
				}
				noAccurate = m.Setup.GetAccurate(ctx, from, report)
			}
			finish()
			c.adviseOnExtras(m)
			if noChat {
				err = fmt.Errorf("MAX can hear, speak and run its skills, but has no chat model: %w", err)
			}
			if noAccurate != nil {
				err = errors.Join(err, fmt.Errorf("MAX hears with its fast recogniser alone: %w", noAccurate))
			}
			if err != nil {
				return err
			}
			if !modelfiles.Accurate.Present() {
				return c.print(map[string]bool{"ready": true}, "MAX has all the models that it needs.")
			}
			return c.print(map[string]bool{"ready": true}, "MAX has all its models.")
		})
	command.Flags().StringVar(&from, "from", "", "take the model files from this folder instead of downloading them")
	command.Flags().BoolVar(&basic, "basic", false, "leave out the accurate recogniser, a download of 2.5 GB")
	return command
}

func (c *call) announceAccurate() {
	fmt.Fprintf(c.Err, "MAX can run now. Next is the accurate recogniser: a download of %.1f GB, "+
		"of which %d MB are kept. `max setup --basic` leaves it out.\n",
		float64(modelfiles.AccurateOriginal.Size())/1e9, modelfiles.Accurate.Size()/1e6)
}

// adviseOnExtras names what MAX can use but does not download.
func (c *call) adviseOnExtras(m *core.Core) {
	_, noDictionary := wordnet.Find()
	for _, missing := range []error{document.CheckOCR(), noDictionary, wiki.CheckKiwix()} {
		if missing != nil {
			c.warn(missing.Error())
		}
	}
	if !m.Lookup.Connected() {
		fmt.Fprintln(c.Err, lookup.Offer)
	}
}

// progress draws a bar for each phase of each model. In a log, it redraws seldom.
func (c *call) progress() (report func(modelfiles.Progress), finish func()) {
	var bar *progressbar.ProgressBar
	var shown modelfiles.Progress
	redraw := 5 * time.Second
	if c.Terminal {
		redraw = 100 * time.Millisecond
	}
	finish = func() {
		if bar != nil {
			fmt.Fprintln(c.Err)
			bar = nil
		}
	}
	return func(p modelfiles.Progress) {
		if bar == nil || p.Name != shown.Name || p.Phase != shown.Phase || p.Total != shown.Total {
			finish()
			shown = p
			bar = progressbar.NewOptions64(max(p.Total, 1),
				progressbar.OptionSetWriter(c.Err),
				progressbar.OptionSetDescription(fmt.Sprintf("%s the %s model", p.Phase, p.Name)),
				progressbar.OptionSetWidth(20),
				progressbar.OptionShowBytes(true),
				progressbar.OptionShowCount(),
				progressbar.OptionThrottle(redraw))
		}
		_ = bar.Set64(min(p.Done, p.Total))
	}, finish
}

func (c *call) doctorCommand() *cobra.Command {
	return c.command("doctor", "Say what works, and how to mend the rest", cobra.NoArgs,
		func(ctx context.Context, m *core.Core, _ []string) (outcome error) {
			for _, check := range m.Doctor.Examine(ctx) {
				state := "ok"
				if !check.OK && check.Optional {
					state = "missing"
				} else if !check.OK {
					state, outcome = "FAILED", exitCode(1)
				}
				if err := c.print(check, "%-8s%s: %s", state, check.Name, check.Detail); err != nil {
					return err
				}
			}
			return outcome
		})
}
