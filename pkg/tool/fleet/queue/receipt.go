package queue

import (
	"fmt"

	"golang.org/x/mod/sumdb/note"

	"github.com/citekit/citekit/pkg/internal/corpus/keyring"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
)

// Receipt is a worker's word that a record is the result of a job.
type Receipt struct {
	Worker    string `json:"worker"`
	Key       string `json:"key"`
	Signature []byte `json:"signature"`
}

// signedText is what is signed. The job's ID covers its batch and its URL.
func signedText(worker string, job Job, record []byte) []byte {
	return fmt.Appendf(nil, "citekit fleet result 1\nworker %s\njob %s\nrecord %s\n", worker, job.ID(), digest.Of(record))
}

// Sign returns a worker's receipt.
func Sign(worker string, key keyring.Own, job Job, record []byte) (Receipt, error) {
	signature, err := key.Sign(signedText(worker, job, record))
	return Receipt{Worker: worker, Key: key.Public, Signature: signature}, err
}

// Verify reports whether the receipt's key signed for this job and record.
// Whether that key is to be trusted is another matter.
func (r Receipt) Verify(job Job, record []byte) bool {
	verifier, err := note.NewVerifier(r.Key)
	return err == nil && IsName(r.Worker) && verifier.Verify(signedText(r.Worker, job, record), r.Signature)
}
