package settings

// Settings of runs, the agent and its tools.
var (
	RunRetention = define(Setting{
		Key:     "runs.keep_days",
		Default: "30",
		Check:   Between(0, 36500),
		Help:    "How many days the steps of an ended run are kept. Its audit rows are kept for good.",
	})
	Countdown = define(Setting{
		Key:     "runs.countdown_seconds",
		Default: "30",
		Check:   Between(1, 600),
		Loosens: lower,
		Help:    `How long "stop" reverses the changes that MAX chose by itself.`,
	})
	RunModel = define(Setting{
		Key:     "runs.model",
		Default: "local",
		Check:   OneOf("local", "cloud"),
		Loosens: towards("local", "cloud"),
		Help: "Which model the agent, drafts and summaries use (local, cloud). Each cloud call waits for " +
			"your yes.",
	})
	AgentSteps = define(Setting{
		Key:     "agent.max_steps",
		Default: "8",
		Check:   Between(1, 100),
		Loosens: higher,
		Help:    "How often the agent may ask the model for one goal.",
	})
	AgentCalls = define(Setting{
		Key:     "agent.max_calls",
		Default: "12",
		Check:   Between(1, 200),
		Loosens: higher,
		Help:    "How many tool calls the agent may make for one goal.",
	})
	AgentSeconds = define(Setting{
		Key:     "agent.max_seconds",
		Default: "300",
		Check:   Between(1, 3600),
		Loosens: higher,
		Help:    "How long the agent may work on one goal. Waiting for your answer does not count.",
	})
	ToolSeconds = define(Setting{
		Key:     "tools.timeout_seconds",
		Default: "60",
		Check:   Between(1, 600),
		Loosens: never,
		Help:    "How long an MCP server has to start, and to answer one call.",
	})
)
