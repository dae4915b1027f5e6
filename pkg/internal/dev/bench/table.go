package main

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

func printHeader(ctx context.Context, o options) {
	const script = `printf '%s, %s GiB, %s, load %s at the start' \
		"$(sed -n 's/^model name.*: //p' /proc/cpuinfo | head -n 1)" \
		"$(awk '/^MemTotal/ { printf "%.0f", $2 / 1048576 }' /proc/meminfo)" \
		"$(df --output=fstype "$0" | tail -n 1)" "$(cut -d ' ' -f 1 /proc/loadavg)"
		printf '. %s, Wget %s, OpenSSL %s' "$(jq --version)" \
		"$(wget --version | awk 'NR == 1 { print $3 }')" "$(openssl version | cut -d ' ' -f 2)"`
	machine, _ := exec.CommandContext(ctx, "bash", "-c", script, o.parent).Output() // a blank shows what is unknown
	fmt.Printf("%d cores, %s, %s. Scale %g, %d rounds.\n\n", runtime.NumCPU(), machine, runtime.Version(), o.scale, o.rounds)
	fmt.Println("| Work | Measured | Figure | Bar | Met |\n|---|---|--:|--:|---|")
}

func printRow(work, measured, figure, bar string, met bool) {
	cells := []string{strings.ReplaceAll(work, "|", `\|`), measured, figure, bar, "**no**"}
	if met {
		cells[4] = "yes"
	}
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}

// printRatio compares our time with another, which beside names.
func printRatio(work string, ours, theirs time.Duration, beside string, bar float64) {
	ratio := float64(ours) / float64(theirs)
	printRow(work, fmt.Sprintf("%s, beside %s %s", show(ours), show(theirs), beside), fmt.Sprintf("%.2f×", ratio), fmt.Sprintf("%g×", bar), ratio <= bar)
}

func printTime(work, measured string, took, bar time.Duration) {
	printRow(work, measured, show(took), show(bar), took < bar)
}

func printPeak(work string, megabytes, bar int) {
	printRow(work, "peak resident memory", fmt.Sprint(megabytes, " MB"), fmt.Sprint(bar, " MB"), megabytes < bar)
}

func show(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.3g s", d.Seconds())
	case d >= time.Millisecond:
		return fmt.Sprintf("%.3g ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.3g µs", d.Seconds()*1e6)
}

// count writes a number with commas.
func count(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}
