package settings

import "time"

// Models holds the settings for a server of language models.
type Models struct {
	DraftModels []string
	Deadline    time.Duration

	ModelURL     string
	ModelKey     string
	ModelContext int
	ModelTimeout time.Duration
	SharePrivate bool

	EmbedModel string
	Judge      string
}

func (m *Models) table() []*Setting {
	return []*Setting{
		{
			Name: "model", Arg: "NAME", Stages: Draft, value: list{&m.DraftModels},
			Doc: "a chat model that writes the report, in place of quoting",
		},
		{
			Name: "deadline", Arg: "TIME", Stages: Draft, Default: "10m", value: duration{&m.Deadline, 0},
			Doc: "the time after which research with a model starts no follow-up round",
		},
		{
			Name: "embed-model", Arg: "NAME", Stages: Embedding, value: text{&m.EmbedModel},
			Doc: "rank the passages of the corpus and of folders by this model's embeddings too",
		},
		{
			Name: "judge", Arg: "MODEL", Stages: Judging, value: text{&m.Judge},
			Doc: "show this model's opinion beside each weak claim",
		},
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
			Doc: "let a model that is not on this machine read private documents, and let queries made from them go to a search service",
		},
		{
			Name: "model-api-key", Arg: "KEY", Secret: true, value: text{&m.ModelKey},
			Doc: "the key for the model server",
		},
	}
}
