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
			Section: sectionModel,
			Doc:     "have this chat model write the report; without one, the report quotes its sources",
		},
		{
			Name: "deadline", Arg: "TIME", Stages: Draft, Default: "10m", value: duration{&m.Deadline, 0},
			Section: sectionModel,
			Doc:     "with a chat model, start no further round of searching after this long",
		},
		{
			Name: "embed-model", Arg: "NAME", Stages: Embedding, value: text{&m.EmbedModel},
			Section: sectionModel,
			Doc:     "also rank passages of the corpus and of folders by meaning, with this embedding model",
		},
		{
			Name: "judge", Arg: "MODEL", Stages: Judging, value: text{&m.Judge},
			Section: sectionModel,
			Doc:     "show this model's opinion beside each weak claim; it never changes the result",
		},
		{
			Name: "model-url", Arg: "URL", Stages: Model, Default: "http://localhost:11434/v1", value: text{&m.ModelURL},
			Section: sectionModel,
			Doc:     "the OpenAI-compatible server that runs the models",
		},
		{
			Name: "model-context", Arg: "N", Stages: Model, Default: "4096", value: integer{&m.ModelContext, 1024},
			Section: sectionModel,
			Doc:     "the chat model's context window in tokens, for prompt and answer together",
		},
		{
			Name: "model-timeout", Arg: "TIME", Stages: Model, Default: "10m", value: duration{&m.ModelTimeout, time.Millisecond},
			Section: sectionModel,
			Doc:     "give up on a model's answer after this long",
		},
		{
			Name: "share-private", Stages: Model, Default: "false", value: boolean{&m.SharePrivate},
			Section: sectionModel,
			Doc:     "allow sending private documents to a model on another machine, and queries made from them to a search service",
		},
		{
			Name: "model-api-key", Arg: "KEY", Secret: true, value: text{&m.ModelKey},
			Doc: "the key for the model server",
		},
	}
}
