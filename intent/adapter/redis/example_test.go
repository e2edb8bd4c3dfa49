package redis_test

import (
	"context"
	"fmt"
	"log"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/intently/intently/intent/adapter/redis"
)

func ExampleNew() {
	client := goredis.NewUniversalClient(&goredis.UniversalOptions{Addrs: []string{"localhost:6379"}, ContextTimeoutEnabled: true})
	defer client.Close()
	store, err := redis.New(client, redis.Options{Idle: time.Hour})
	if err != nil {
		log.Fatal(err)
	}

	session, err := store.Load(context.Background(), "kitchen")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(session.Turns()))
}
