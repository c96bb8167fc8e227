// Go's side of go_test.cpp. It needs Go 1.26.
//
// Each line of its input is a command and its fields, and each line of its output is "ok" and the
// fields of the answer, or "refused". Fields are in hex, with one space before each.
package main

import (
	"bufio"
	"crypto/ecdh"
	"crypto/hpke"
	"crypto/mlkem"
	"encoding/binary"
	"encoding/hex"
	"os"
	"slices"
	"strings"
)

type fields = [][]byte

type refusal struct{ error }

func must[T any](value T, err error) T {
	if err != nil {
		panic(refusal{err})
	}
	return value
}

func number(field []byte) uint16 { return binary.BigEndian.Uint16(field) }

// The fields start with the KEM, the AEAD, a public key or a seed, and the info.
func encryption(command string, in fields) fields {
	kem, aead := must(hpke.NewKEM(number(in[0]))), must(hpke.NewAEAD(number(in[1])))
	kdf, key, info, rest := hpke.HKDFSHA256(), in[2], in[3], in[4:]
	switch command {
	case "public":
		return fields{must(kem.NewPrivateKey(key)).PublicKey().Bytes()}
	case "seal":
		return fields{must(hpke.Seal(must(kem.NewPublicKey(key)), kdf, aead, info, rest[0]))}
	case "open":
		return fields{must(hpke.Open(must(kem.NewPrivateKey(key)), kdf, aead, info, rest[0]))}
	case "send":
		enc, sender, err := hpke.NewSender(must(kem.NewPublicKey(key)), kdf, aead, info)
		return append(fields{must(enc, err)}, converse(sender.Export, sender.Seal, rest)...)
	case "receive":
		recipient := must(hpke.NewRecipient(rest[0], must(kem.NewPrivateKey(key)), kdf, aead, info))
		return converse(recipient.Export, recipient.Open, rest[1:])
	}
	panic("no such command: " + command)
}

// The fields are an exporter's context and length, and then pairs of associated data and a message.
func converse(export func(string, int) ([]byte, error), step func(_, _ []byte) ([]byte, error),
	in fields) fields {
	out := fields{must(export(string(in[0]), int(number(in[1]))))}
	for pair := range slices.Chunk(in[2:], 2) {
		out = append(out, must(step(pair[0], pair[1])))
	}
	return out
}

func x25519(key *ecdh.PrivateKey, point []byte) []byte {
	return must(key.ECDH(must(ecdh.X25519().NewPublicKey(point))))
}

// From the client's share, the server's share and the secret.
func tlsServer(share []byte) fields {
	const split = mlkem.EncapsulationKeySize768
	secret, ciphertext := must(mlkem.NewEncapsulationKey768(share[:split])).Encapsulate()
	key := must(ecdh.X25519().GenerateKey(nil))
	return fields{
		slices.Concat(ciphertext, key.PublicKey().Bytes()),
		slices.Concat(secret, x25519(key, share[split:])),
	}
}

// From the client's seed and the server's share, the client's share and the secret.
func tlsClient(seed, share []byte) fields {
	const split = mlkem.CiphertextSize768
	lattice := must(mlkem.NewDecapsulationKey768(seed[:mlkem.SeedSize]))
	key := must(ecdh.X25519().NewPrivateKey(seed[mlkem.SeedSize:]))
	return fields{
		slices.Concat(lattice.EncapsulationKey().Bytes(), key.PublicKey().Bytes()),
		slices.Concat(must(lattice.Decapsulate(share[:split])), x25519(key, share[split:])),
	}
}

func answer(command string, in fields) (line string) {
	defer func() {
		cause := recover()
		if _, refused := cause.(refusal); refused {
			line = "refused"
		} else if cause != nil {
			panic(cause)
		}
	}()
	var out fields
	switch command {
	case "tls-server":
		out = tlsServer(in[0])
	case "tls-client":
		out = tlsClient(in[0], in[1])
	default:
		out = encryption(command, in)
	}
	words := []string{"ok"}
	for _, field := range out {
		words = append(words, hex.EncodeToString(field))
	}
	return strings.Join(words, " ")
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<26)
	for lines.Scan() {
		words := strings.Split(lines.Text(), " ")
		var in fields
		for _, word := range words[1:] {
			in = append(in, must(hex.DecodeString(word)))
		}
		must(os.Stdout.WriteString(answer(words[0], in) + "\n"))
	}
}
