package capture

import (
	"path"

	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

// RedactedName stands for a redacted capture's file name in saved runs and drafted
// documents, since the real one is made from the title.
func RedactedName(file string) string { return "redacted-" + digest.Of(path.Base(file))[:12] + ".md" }
