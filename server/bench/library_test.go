package main

import (
	"net/url"
	"testing"

	"github.com/urlenc/urlenc/encoding"
)

func compare(b *testing.B, prepare, ours, standard func(string) string) {
	for load := range workloads {
		size := 0
		for i, value := range load.values {
			load.values[i] = prepare(value)
			size += len(load.values[i])
		}
		for i, convert := range []func(string) string{ours, standard} {
			b.Run(load.name+"/"+[]string{"urlenc", "net-url"}[i], func(b *testing.B) {
				b.SetBytes(int64(size))
				b.ReportAllocs()
				for b.Loop() {
					for _, value := range load.values {
						convert(value)
					}
				}
			})
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	compare(b, func(s string) string { return s }, encoding.RFC3986.Encode, url.QueryEscape)
}

func BenchmarkDecode(b *testing.B) {
	compare(b, encoding.RFC3986.Encode, encoding.DecodePlain.Decode, pathUnescape)
}
