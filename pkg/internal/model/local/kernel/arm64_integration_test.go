//go:build integration && linux && !arm64

package kernel

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestIntegrationArm64 runs the tests of the kernels and of the forward pass under qemu-user.
func TestIntegrationArm64(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-v", "-exec", "qemu-aarch64", ".", "../transformer")
	cmd.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, test := range []string{"TestMul/vector", "TestGELU", "TestSoftmax", "TestAddNorm", "TestAgreesWithPyTorch"} {
		if !strings.Contains(string(out), "--- PASS: "+test+" ") {
			t.Errorf("%s did not run:\n%s", test, out)
		}
	}
}
