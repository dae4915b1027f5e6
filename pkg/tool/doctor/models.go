package doctor

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/model/local"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/stream"
)

// checkModels says whether each local model of the settings is here. It downloads none.
func checkModels(ctx context.Context, values *settings.Values) (found []stream.Diagnostic) {
	offline := *values
	offline.Offline = true
	if name := values.EntailmentModel; name != "" {
		_, err := local.OpenClassifier(ctx, name, &offline)
		found = describeModel(name, "judges claims", values.Offline, err)
	}
	if values.EmbedByDefault() == nil && local.IsLocal(values.EmbedModel) {
		_, err := local.OpenEmbedder(ctx, values.EmbedModel, &offline)
		found = append(found, describeModel(values.EmbedModel, "ranks passages", values.Offline, err)...)
	}
	return found
}

func describeModel(name, purpose string, isOffline bool, err error) []stream.Diagnostic {
	c := newMachineCheck()
	switch {
	case err == nil:
		c.Passf("model", "%s, which %s, is on this machine", name, purpose)
	case !local.IsUnavailable(err):
		c.Addf(stream.Fail, "model-invalid", "", "%v", err).Remedy = failure.Record("", err).Remedy
	case isOffline:
		c.Addf(stream.Warn, "model-absent", "", "%s, which %s, is not on this machine, and offline is set", name, purpose).
			Remedy = "CITE_OFFLINE=false cite model pull"
	default:
		c.Passf("model", "%s, which %s, is not downloaded yet; its first use or cite model pull does that", name, purpose)
	}
	return c.Found
}
