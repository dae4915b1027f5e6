package queue

import (
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// clusterReplicas is the fewest copies of a stream that outlive the loss of a server.
const clusterReplicas = 3

// The ways in which JetStream says that it cannot keep that many copies.
const (
	noPeers               jetstream.ErrorCode = 10005
	insufficientResources jetstream.ErrorCode = 10023
	notClustered          jetstream.ErrorCode = 10074
	noTier                jetstream.ErrorCode = 10120
)

func (c *Conn) isCluster() bool { return c.nats.ConnectedClusterName() != "" }

// warnStalled warns, at most once a minute, that a cluster does not answer. Nothing
// else shows it, since the connection stays up when another server is lost.
func (c *Conn) warnStalled() {
	if minute := time.Now().Unix() / 60; c.isCluster() && c.stalledIn.Swap(minute) != minute {
		c.warnf("the cluster does not answer, and may have lost a server; waiting for it")
	}
}

// replicas is the queue's number of copies, which its operator may have chosen.
func (c *Conn) replicas() int { return c.queue.CachedInfo().Config.Replicas }

// replicate creates something with that many copies, or else with one.
func (c *Conn) replicate(name string, copies int, create func(copies int) error) error {
	err := create(copies)
	refusal, refused := errors.AsType[*jetstream.APIError](err)
	if copies == 1 || !refused || !slices.Contains([]jetstream.ErrorCode{noPeers, insufficientResources, notClustered, noTier}, refusal.ErrorCode) {
		return err
	}
	if err = create(1); err == nil && refusal.ErrorCode != notClustered {
		c.warnf("%s is on one server, not %d, and waits whenever that is down: %s", name, copies, refusal.Description)
	}
	return err
}
