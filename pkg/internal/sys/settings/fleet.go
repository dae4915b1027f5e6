package settings

// Hub holds the way to a fleet's NATS server.
type Hub struct {
	Server                string
	FleetCA, FleetCreds   string
	FleetUser, FleetToken string
}

func (h *Hub) table() []*Setting {
	return []*Setting{
		{
			Name: "server", Arg: "URL", Stages: Fleet, value: text{&h.Server},
			Doc: "the fleet's NATS server, or several of one cluster with commas between",
		},
		{
			Name: "fleet-ca", Arg: "FILE", Stages: Fleet, value: text{&h.FleetCA},
			Doc: "the PEM certificates that vouch for that server, in place of the system's",
		},
		{
			Name: "fleet-creds", Arg: "FILE", value: text{&h.FleetCreds},
			Doc: "a NATS credentials file for that server",
		},
		{
			Name: "fleet-user", Arg: "NAME", value: text{&h.FleetUser},
			Doc: "a user of that server, whose password is fleet-token",
		},
		{
			Name: "fleet-token", Arg: "KEY", Secret: true, value: text{&h.FleetToken},
			Doc: "the token of a fleet's server, or the password of fleet-user",
		},
	}
}
