package queue

import (
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

func TestCredentialsLeaveTheMachineOnlyOverTLS(t *testing.T) {
	for hub, secure := range map[settings.Hub]bool{
		{Server: "nats://hub:4333", FleetToken: "t"}:                 true,
		{Server: "hub:4333", FleetUser: "u", FleetToken: "t"}:        true,
		{Server: "nats://127.0.0.1:4333, hub:4333", FleetToken: "t"}: true,
		{Server: "nats://127.0.0.1:4333", FleetToken: "t"}:           false,
		{Server: "nats://hub:4333"}:                                  false,
	} {
		options, err := authOptions(hub)
		var applied nats.Options
		for _, option := range options {
			err = option(&applied)
		}
		if err != nil || applied.Secure != secure {
			t.Errorf("%+v: TLS is %v, %v", hub, applied.Secure, err)
		}
	}
}
