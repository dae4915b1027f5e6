//go:build integration && unix

package testscripts

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// TestReadmeIntegration runs the whole README and the guide to audits as [TestDocs]
// does, but with the real entailment model, and with the blocks that need it.
func TestReadmeIntegration(t *testing.T) {
	bin := build(t)
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	model := filepath.Join(cache, "citekit/models/MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli")
	if _, err := os.Stat(model); err != nil {
		t.Fatalf("%v; run cite model pull", err)
	}
	for _, page := range []string{readmePath, "../docs/guide/audit.md"} {
		useModel := &example{command: fmt.Sprintf("export CITE_ENTAILMENT_MODEL=%q\n", model)}
		runExamples(t, bin, append([]*example{useModel}, examplesIn(withIntegrationBlocks(readPage(t, page)))...))
	}
}
