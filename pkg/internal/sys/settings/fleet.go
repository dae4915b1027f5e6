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
			Section: sectionFleet,
			Doc:     "the fleet's NATS server, or several of one cluster, separated by commas",
		},
		{
			Name: "fleet-ca", Arg: "FILE", Stages: Fleet, value: text{&h.FleetCA},
			Section: sectionFleet,
			Doc:     "trust the fleet's server under these PEM certificates, in place of the system's",
		},
		{
			Name: "fleet-creds", Arg: "FILE", value: text{&h.FleetCreds},
			Doc: "a NATS credentials file for the fleet's server",
		},
		{
			Name: "fleet-user", Arg: "NAME", value: text{&h.FleetUser},
			Doc: "the user name for the fleet's server; fleet-token is its password",
		},
		{
			Name: "fleet-token", Arg: "KEY", Secret: true, value: text{&h.FleetToken},
			Doc: "the token of a fleet's server, or the password of fleet-user",
		},
	}
}
