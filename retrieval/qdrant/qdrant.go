// Package qdrant keeps a copy of the vectors in a Qdrant server, and has it rank them.
// A point is a passage's id and vector: no text or path leaves MAX.
package qdrant

import (
	"context"
	"crypto/tls"
	"net"
	"net/url"
	"slices"
	"time"

	client "github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	"max/internal/embed"
	"max/internal/netguard"
	"max/retrieval/rank"
	"max/retrieval/vector"
)

const (
	callLimit = 30 * time.Second
	pageSize  = 10_000
	// searchBreadth is how many candidates the server's graph search keeps. Its default misses
	// more of the true nearest than the embedded index does.
	searchBreadth = 256
)

// Index is one collection. It implements vector.Index.
type Index struct {
	server     *client.GrpcClient
	collection string
}

// Dial connects only when the first call is made. The policy judges every call, so going offline
// also ends the use of an open connection.
func Dial(address, key, collection string, policy *netguard.Policy) (*Index, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	security := insecure.NewCredentials()
	if u.Scheme == "https" {
		security = credentials.NewTLS(&tls.Config{MinVersion: tls.VersionTLS12})
	}
	// The client's own constructor would look the name up before the policy saw it.
	conn, err := grpc.NewClient("passthrough:///"+u.Host, grpc.WithTransportCredentials(security),
		grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
			return policy.DialContext(ctx, "tcp", address)
		}),
		grpc.WithUnaryInterceptor(func(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn,
			invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
			if err := policy.Check(u.Host); err != nil {
				return err
			}
			if key != "" {
				ctx = metadata.AppendToOutgoingContext(ctx, "api-key", key)
			}
			ctx, cancel := context.WithTimeout(ctx, callLimit)
			defer cancel()
			return invoke(ctx, method, request, reply, conn, options...)
		}))
	if err != nil {
		return nil, err
	}
	return &Index{client.NewGrpcClientFromConn(conn), collection}, nil
}

// Close ends the connection.
func (x *Index) Close() { _ = x.server.Close() }

// Prepare makes the collection, unless it is there.
func (x *Index) Prepare(ctx context.Context) error {
	request := &client.CollectionExistsRequest{CollectionName: x.collection}
	found, err := x.server.Collections().CollectionExists(ctx, request)
	if err != nil || found.GetResult().GetExists() {
		return err
	}
	_, err = x.server.Collections().Create(ctx, &client.CreateCollection{
		CollectionName: x.collection,
		VectorsConfig: client.NewVectorsConfig(&client.VectorParams{
			Size:     embed.Dimensions,
			Distance: client.Distance_Cosine,
		}),
	})
	return err
}

// Drop deletes the collection.
func (x *Index) Drop(ctx context.Context) error {
	_, err := x.server.Collections().Delete(ctx, &client.DeleteCollection{CollectionName: x.collection})
	return err
}

// Add implements vector.Index.
func (x *Index) Add(ctx context.Context, points []vector.Point) error {
	if len(points) == 0 {
		return nil
	}
	request := &client.UpsertPoints{CollectionName: x.collection, Wait: new(true)}
	for _, p := range points {
		request.Points = append(request.Points, &client.PointStruct{
			Id:      client.NewIDNum(uint64(p.ID)),
			Vectors: client.NewVectorsDense(p.Vector),
		})
	}
	_, err := x.server.Points().Upsert(ctx, request)
	return err
}

// Remove implements vector.Index.
func (x *Index) Remove(ctx context.Context, ids []int64) error {
	for chunk := range slices.Chunk(ids, pageSize) {
		points := make([]*client.PointId, len(chunk))
		for i, id := range chunk {
			points[i] = client.NewIDNum(uint64(id))
		}
		if _, err := x.server.Points().Delete(ctx, &client.DeletePoints{CollectionName: x.collection, Wait: new(true),
			Points: client.NewPointsSelectorIDs(points)}); err != nil {
			return err
		}
	}
	return nil
}

// IDs implements vector.Index.
func (x *Index) IDs(ctx context.Context) (ids []int64, err error) {
	request := &client.ScrollPoints{
		CollectionName: x.collection,
		Limit:          new(uint32(pageSize)),
		WithPayload:    client.NewWithPayload(false),
	}
	for {
		page, err := x.server.Points().Scroll(ctx, request)
		if err != nil {
			return nil, err
		}
		for _, p := range page.GetResult() {
			ids = append(ids, int64(p.GetId().GetNum()))
		}
		// Pages rise by id. One that does not is the last, or holds ids that are not MAX's.
		if page.GetNextPageOffset().GetNum() <= request.GetOffset().GetNum() {
			slices.Sort(ids)
			return ids, nil
		}
		request.Offset = page.GetNextPageOffset()
	}
}

func (x *Index) count(ctx context.Context) (int, error) {
	reply, err := x.server.Points().Count(ctx, &client.CountPoints{CollectionName: x.collection, Exact: new(true)})
	return int(reply.GetResult().GetCount()), err
}

// Nearest implements vector.Index.
func (x *Index) Nearest(ctx context.Context, query []float32, k int) ([]rank.Match, error) {
	if k <= 0 {
		return nil, nil
	}
	reply, err := x.server.Points().Query(ctx, &client.QueryPoints{
		CollectionName: x.collection,
		Query:          client.NewQueryDense(query),
		Limit:          new(uint64(k)),
		Params:         &client.SearchParams{HnswEf: new(uint64(max(k, searchBreadth)))},
	})
	var matches []rank.Match
	for _, p := range reply.GetResult() {
		matches = append(matches, rank.Match{ID: int64(p.GetId().GetNum()), Score: p.GetScore()})
	}
	return matches, err
}
