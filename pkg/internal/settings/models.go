package settings

import "time"

// Models holds the settings for a server of language models.
type Models struct {
	ModelURL     string
	ModelKey     string
	ModelContext int
	ModelTimeout time.Duration
	SharePrivate bool
}

func (m *Models) table() []*Setting {
	return []*Setting{
		{
			Name: "model-url", Arg: "URL", Stages: Model, Default: "http://localhost:11434/v1", value: text{&m.ModelURL},
			Doc: "the OpenAI-compatible server that has the models",
		},
		{
			Name: "model-context", Arg: "N", Stages: Model, Default: "4096", value: integer{&m.ModelContext, 1024},
			Doc: "the tokens that the server gives a chat model, for prompt and answer together",
		},
		{
			Name: "model-timeout", Arg: "TIME", Stages: Model, Default: "10m", value: duration{&m.ModelTimeout, time.Millisecond},
			Doc: "the most time for one answer of a model",
		},
		{
			Name: "share-private", Stages: Model, Default: "false", value: boolean{&m.SharePrivate},
			Doc: "let a model that is not on this machine read private documents",
		},
		{
			Name: "model-api-key", Arg: "KEY", Secret: true, value: text{&m.ModelKey},
			Doc: "the key for the model server",
		},
	}
}
