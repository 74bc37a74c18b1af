package vector_test

import (
	"crypto/rand"
	"maps"
	"math"
	random "math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"max/internal/embed"
	"max/internal/netguard"
	"max/retrieval/qdrant"
	"max/retrieval/qdrant/qdranttest"
	"max/retrieval/rank"
	"max/retrieval/vector"
)

// Ids are as large as real ones, which a float64 on the way would round.
const firstID = 1 << 60

const tolerance = 0.003

func unit(r *random.Rand) []float32 {
	v := make([]float32, embed.Dimensions)
	for i := range v {
		v[i] = float32(r.NormFloat64())
	}
	return embed.Mean(v)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func TestContract(t *testing.T) {
	indexes := map[string]func(*testing.T) vector.Index{
		"embedded": func(*testing.T) vector.Index { return &vector.Embedded{} },
		"qdrant": func(t *testing.T) vector.Index {
			url := qdranttest.Start(t).URL
			policy := netguard.New(netguard.Config{})
			x := must(qdrant.Dial(url, os.Getenv(qdranttest.KeyEnv), "contract-"+rand.Text(), policy))
			check(x.Prepare(t.Context()))
			check(x.Prepare(t.Context()))
			return x
		},
	}
	for name, open := range indexes {
		for clause, test := range map[string]func(*testing.T, vector.Index){
			"empty": empty, "agrees with exact search through changes": agreesWithModel, "concurrent": concurrent,
		} {
			t.Run(name+"/"+clause, func(t *testing.T) {
				x := open(t)
				if remote, is := x.(*qdrant.Index); is {
					defer remote.Close()
					defer func() { check(remote.Drop(t.Context())) }()
				}
				test(t, x)
			})
		}
	}
}

func empty(t *testing.T, x vector.Index) {
	ctx, query := t.Context(), unit(random.New(random.NewPCG(1, 1)))
	check(x.Add(ctx, nil))
	check(x.Remove(ctx, nil))
	check(x.Remove(ctx, []int64{7}))
	if ids, matches := must(x.IDs(ctx)), must(x.Nearest(ctx, query, 5)); len(ids)+len(matches) != 0 {
		t.Errorf("an empty index gave %v and %v", ids, matches)
	}
	check(x.Add(ctx, []vector.Point{{ID: 7, Vector: query}}))
	none, all := must(x.Nearest(ctx, query, 0)), must(x.Nearest(ctx, query, 5))
	if len(none) != 0 || len(all) != 1 || all[0].Score < 1-tolerance {
		t.Errorf("k = 0 gave %v, and k = 5 gave %v", none, all)
	}
}

func agreesWithModel(t *testing.T, x vector.Index) {
	ctx, r := t.Context(), random.New(random.NewPCG(2, 2))
	model := map[int64][]float32{}
	for round := range 12 {
		added := map[int64][]float32{}
		for range 300 {
			added[firstID+r.Int64N(6000)] = unit(r) // some replace earlier points
		}
		var points []vector.Point
		for id, v := range added {
			points, model[id] = append(points, vector.Point{ID: id, Vector: v}), v
		}
		var removed []int64
		for range 100 {
			removed = append(removed, firstID+r.Int64N(6000))
			delete(model, removed[len(removed)-1])
		}
		check(x.Add(ctx, points))
		check(x.Remove(ctx, removed))

		if got := must(x.IDs(ctx)); !slices.Equal(got, slices.Sorted(maps.Keys(model))) {
			t.Fatalf("round %d: it lists %d ids of %d", round, len(got), len(model))
		}
		query, exact := unit(r), rank.Top{K: 10}
		for id, v := range model {
			exact.Offer(id, embed.Cosine(query, v))
		}
		got := must(x.Nearest(ctx, query, 10))
		if !slices.EqualFunc(got, exact.Best, func(got, want rank.Match) bool {
			return model[got.ID] != nil &&
				math.Abs(float64(got.Score-embed.Cosine(query, model[got.ID]))) < tolerance &&
				math.Abs(float64(got.Score-want.Score)) < tolerance
		}) {
			t.Fatalf("round %d: got %v, want %v", round, got, exact.Best)
		}
	}
}

func concurrent(t *testing.T, x vector.Index) {
	var group sync.WaitGroup
	for writer := range int64(4) {
		group.Go(func() {
			r := random.New(random.NewPCG(3, uint64(writer)))
			for i := range int64(10) {
				p := vector.Point{ID: firstID + 100*writer + i, Vector: unit(r)}
				check(x.Add(t.Context(), []vector.Point{p}))
				if got := must(x.Nearest(t.Context(), p.Vector, 1)); got[0].ID != p.ID {
					t.Errorf("a point just added is not its own nearest: %v", got)
				}
			}
		})
	}
	group.Wait()
	if ids := must(x.IDs(t.Context())); len(ids) != 40 {
		t.Errorf("%d of 40 points", len(ids))
	}
}
