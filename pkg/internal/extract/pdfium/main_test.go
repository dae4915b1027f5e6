package pdfium

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"testing"
)

// TestMain keeps compiled PDFium out of the user's cache, in the folder that
// the tests of cite-fetch and the scripts share.
func TestMain(m *testing.M) {
	cache, err := filepath.Abs("../../../../bin/.cache")
	if err = errors.Join(err, os.Setenv("XDG_CACHE_HOME", cache), os.Setenv("HOME", cache), os.Setenv("LocalAppData", cache)); err != nil {
		log.Fatal(err)
	}
	memoryBytes = 64 << 20
	os.Exit(m.Run())
}
