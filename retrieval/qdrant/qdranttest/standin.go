package qdranttest

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"max/internal/embed"
	"max/retrieval/rank"
)

// StandIn speaks the part of Qdrant's gRPC interface that MAX uses. Like Qdrant, it may answer
// with less than a full page, and need not have applied a write that was not waited for.
func StandIn(key string, options ...grpc.ServerOption) *grpc.Server {
	var mu sync.Mutex
	all := map[string]map[uint64][]float32{}
	server := grpc.NewServer(append(options, grpc.UnaryInterceptor(
		func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
			if !slices.Contains(metadata.ValueFromIncomingContext(ctx, "api-key"), key) {
				return nil, status.Error(codes.Unauthenticated, "wrong key")
			}
			mu.Lock()
			defer mu.Unlock()
			switch r := request.(type) {
			case *qdrant.CollectionExistsRequest, *qdrant.CreateCollection, *qdrant.DeleteCollection:
			case interface{ GetCollectionName() string }:
				if all[r.GetCollectionName()] == nil {
					return nil, status.Error(codes.NotFound, "no such collection")
				}
			}
			return handle(ctx, request)
		}))...)
	qdrant.RegisterCollectionsServer(server, collections{all: all})
	qdrant.RegisterPointsServer(server, points{all: all})
	return server
}

type collections struct {
	qdrant.UnimplementedCollectionsServer
	all map[string]map[uint64][]float32
}

func (c collections) CollectionExists(
	_ context.Context, r *qdrant.CollectionExistsRequest,
) (*qdrant.CollectionExistsResponse, error) {
	exists := c.all[r.GetCollectionName()] != nil
	return &qdrant.CollectionExistsResponse{Result: &qdrant.CollectionExists{Exists: exists}}, nil
}

func (c collections) Create(
	_ context.Context, r *qdrant.CreateCollection,
) (*qdrant.CollectionOperationResponse, error) {
	if c.all[r.GetCollectionName()] != nil {
		return nil, status.Error(codes.AlreadyExists, "the collection exists")
	}
	c.all[r.GetCollectionName()] = map[uint64][]float32{}
	return &qdrant.CollectionOperationResponse{Result: true}, nil
}

func (c collections) Delete(
	_ context.Context, r *qdrant.DeleteCollection,
) (*qdrant.CollectionOperationResponse, error) {
	delete(c.all, r.GetCollectionName())
	return &qdrant.CollectionOperationResponse{Result: true}, nil
}

type points struct {
	qdrant.UnimplementedPointsServer
	all map[string]map[uint64][]float32
}

func (p points) Upsert(_ context.Context, r *qdrant.UpsertPoints) (*qdrant.PointsOperationResponse, error) {
	for _, point := range r.GetPoints() {
		if r.GetWait() {
			p.all[r.GetCollectionName()][point.GetId().GetNum()] = point.GetVectors().GetVector().GetDense().GetData()
		}
	}
	return &qdrant.PointsOperationResponse{}, nil
}

func (p points) Delete(_ context.Context, r *qdrant.DeletePoints) (*qdrant.PointsOperationResponse, error) {
	for _, id := range r.GetPoints().GetPoints().GetIds() {
		if r.GetWait() {
			delete(p.all[r.GetCollectionName()], id.GetNum())
		}
	}
	return &qdrant.PointsOperationResponse{}, nil
}

func (p points) Count(_ context.Context, r *qdrant.CountPoints) (*qdrant.CountResponse, error) {
	return &qdrant.CountResponse{Result: &qdrant.CountResult{Count: uint64(len(p.all[r.GetCollectionName()]))}}, nil
}

func (p points) Scroll(_ context.Context, r *qdrant.ScrollPoints) (*qdrant.ScrollResponse, error) {
	const longestPage = 100
	page := &qdrant.ScrollResponse{}
	for _, id := range slices.Sorted(maps.Keys(p.all[r.GetCollectionName()])) {
		if len(page.Result) == min(int(r.GetLimit()), longestPage) {
			page.NextPageOffset = qdrant.NewIDNum(id)
			break
		}
		if id >= r.GetOffset().GetNum() {
			page.Result = append(page.Result, &qdrant.RetrievedPoint{Id: qdrant.NewIDNum(id)})
		}
	}
	return page, nil
}

func (p points) Query(_ context.Context, r *qdrant.QueryPoints) (*qdrant.QueryResponse, error) {
	top := rank.Top{K: int(r.GetLimit())}
	for id, v := range p.all[r.GetCollectionName()] {
		top.Offer(int64(id), embed.Cosine(v, r.GetQuery().GetNearest().GetDense().GetData()))
	}
	reply := &qdrant.QueryResponse{}
	for _, m := range top.Best {
		reply.Result = append(reply.Result, &qdrant.ScoredPoint{Id: qdrant.NewIDNum(uint64(m.ID)), Score: m.Score})
	}
	return reply, nil
}
