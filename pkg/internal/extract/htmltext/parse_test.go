package htmltext

import (
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyWorkCountsAgainstAPage(t *testing.T) {
	for work, refused := range map[time.Duration]bool{100 * time.Microsecond: false, 50 * time.Millisecond: true} {
		synctest.Test(t, func(t *testing.T) {
			var worked time.Duration
			p := newTimeLimitedReader(make([]byte, 200*chunkSize), func() time.Duration { return worked })
			var err error
			for chunk := make([]byte, chunkSize); err == nil; worked += work {
				time.Sleep(50 * time.Millisecond)
				_, err = p.Read(chunk)
			}
			if (err != io.EOF) != refused { //nolint:errorlint // a reader returns it bare
				t.Errorf("with %v of work in each 50ms: %v", work, err)
			}
		})
	}
}
