package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
)

// find returns the program that the user named, or else the first one installed.
func find(named string) (string, error) {
	places, problem := usualPlaces(), "no Chromium, Chrome or Edge is installed"
	if named != "" {
		places, problem = []string{named}, named+" is not a program"
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", failure.New("no-browser", "%s", problem).WithRemedy("install Chromium, or give its path with --browser")
}

func usualPlaces() []string {
	places := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"}
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
			path := filepath.Join("/Applications", app+".app", "Contents/MacOS", app)
			places = append(places, path, filepath.Join(os.Getenv("HOME"), path))
		}
	case "windows":
		for _, program := range []string{`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, folder := range []string{"LocalAppData", "ProgramFiles", "ProgramFiles(x86)"} {
				places = append(places, filepath.Join(os.Getenv(folder), program))
			}
		}
	}
	return places
}

// launchOptions leave the browser no way out but the proxy.
func launchOptions(path, profile, proxy string) []chromedp.ExecAllocatorOption {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.UserDataDir(profile),
		chromedp.NoInheritEnv,
		chromedp.Env(environment(profile)...),
		chromedp.WindowSize(1280, 2000),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium has none for root
		chromedp.Flag("password-store", "basic"),

		chromedp.ProxyServer("http://" + proxy),
		chromedp.Flag("proxy-bypass-list", "<-loopback>"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// Chromium and its headless shell spell this differently.
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("disable-features", "MediaRouter,WebRtcHideLocalIpsWithMdns,Prerender2,Translate,OptimizationHints,BackForwardCache"),
	}
	for _, name := range []string{
		"headless", "disable-gpu", "mute-audio", "no-first-run", "no-default-browser-check", "use-mock-keychain",
		"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "disable-breakpad",
		"disable-extensions", "disable-default-apps", "disable-dev-shm-usage", "block-new-web-contents",
		"disable-background-timer-throttling", "disable-backgrounding-occluded-windows", "disable-renderer-backgrounding",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	return options
}

// environment is ours without the API keys, and with the folders that Chromium
// writes to moved into the profile.
func environment(profile string) []string {
	kept := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return strings.HasSuffix(name, "_KEY")
	})
	// The browser's own temporary files then go with its profile. Among them is a
	// socket, whose whole path must fit in about 100 bytes.
	const longestTempDir = 55
	if len(profile) <= longestTempDir {
		kept = append(kept, "TMPDIR="+profile)
	}
	return append(kept, "XDG_CONFIG_HOME="+profile, "XDG_CACHE_HOME="+profile)
}
