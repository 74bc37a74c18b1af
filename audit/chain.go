package audit

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"
)

const chainVersion = 1

// link is a row as stored, joined to its text. Salt is nil once the text is erased.
type link struct {
	Seq      int64  `json:"seq"`
	Version  int64  `json:"version"`
	At       int64  `json:"at_ns,string"`
	Actor    string `json:"actor"`
	Action   string `json:"action"`
	Undoes   int64  `json:"undoes"`
	Voids    string `json:"voids"`
	TextHash []byte `json:"text_hash"`
	Hash     []byte `json:"hash"`
	Salt     []byte `json:"salt"`
	Body     string `json:"body"`
	Undo     string `json:"undo"`
}

// links calls f with each row that the SQL tail selects. The link is reused between calls.
func links(q Querier, tail string, args []any, f func(*link) error) error {
	var k link
	into := []any{
		&k.Seq, &k.Version, &k.At, &k.Actor, &k.Action, &k.Undoes, &k.Voids, &k.TextHash, &k.Hash,
		&k.Salt, &k.Body, &k.Undo,
	}
	return Each(q, `SELECT seq, version, at_ns, actor, action, undoes, voids, text_hash, hash,
			salt, coalesce(body, ''), coalesce(undo, '')
		FROM audit_rows LEFT JOIN audit_text USING (seq) `+tail, args, into, func() error { return f(&k) })
}

// encoding is a sequence of fields that can be split only one way.
type encoding []byte

func (e encoding) number(n int64) encoding { return binary.BigEndian.AppendUint64(e, uint64(n)) }
func (e encoding) text(s string) encoding  { return append(e.number(int64(len(s))), s...) }
func (e encoding) bytes(b []byte) encoding { return append(e.number(int64(len(b))), b...) }

func (e encoding) sum() []byte {
	sum := sha256.Sum256(e)
	return sum[:]
}

func tagged(tag string) encoding { return make(encoding, 0, 512).text(tag) }

func genesis(logID string) []byte { return tagged("max audit log").text(logID).sum() }

func (k *link) textHash() []byte {
	return tagged("max audit text").bytes(k.Salt).text(k.Body).text(k.Undo).sum()
}

func (k *link) hashAfter(previous []byte) []byte {
	return tagged("max audit row").number(k.Version).bytes(previous).number(k.Seq).number(k.At).
		text(k.Actor).text(k.Action).number(k.Undoes).text(k.Voids).bytes(k.TextHash).sum()
}

func joinSeqs(seqs []int64) string {
	parts := make([]string, len(seqs))
	for i, seq := range seqs {
		parts[i] = strconv.FormatInt(seq, 10)
	}
	return strings.Join(parts, ",")
}

// splitSeqs skips what is not a number: the row's hash reports such damage.
func splitSeqs(list string) (seqs []int64) {
	if list == "" {
		return nil
	}
	for part := range strings.SplitSeq(list, ",") {
		if seq, err := strconv.ParseInt(part, 10, 64); err == nil {
			seqs = append(seqs, seq)
		}
	}
	return seqs
}
