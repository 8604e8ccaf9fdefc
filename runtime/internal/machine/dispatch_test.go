package machine

import (
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// One call in the loop makes Go keep the machine's registers in memory, and halves its speed.
func TestDispatchCallsNothing(t *testing.T) {
	goTool, err := exec.LookPath("go")
	if err != nil || runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("needs the go command, on amd64 or arm64")
	}
	listing, err := exec.CommandContext(t.Context(), goTool, "build", "-gcflags=-S", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	_, loop, found := strings.Cut(string(listing), ".(*Machine).dispatch STEXT")
	if !found {
		t.Fatal("the compiler's listing has no dispatch loop")
	}
	loop, _, _ = strings.Cut(loop, " STEXT")
	// These keep every register, or run before the loop.
	harmless := regexp.MustCompile(`runtime\.(gcWriteBarrier|morestack)`)
	for _, call := range regexp.MustCompile(`\tCALL\t.*`).FindAllString(loop, -1) {
		if !harmless.MatchString(call) {
			t.Errorf("the dispatch loop has a%s", call)
		}
	}
}
