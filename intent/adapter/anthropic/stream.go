package anthropic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/intently/intently/intent/adapter/internal/service"
	"github.com/intently/intently/intent/llm"
)

var finishes = map[sdk.StopReason]llm.Finish{
	sdk.StopReasonEndTurn:                    llm.FinishStop,
	sdk.StopReasonStopSequence:               llm.FinishStop,
	sdk.StopReasonToolUse:                    llm.FinishStop,
	sdk.StopReasonMaxTokens:                  llm.FinishLength,
	sdk.StopReasonModelContextWindowExceeded: llm.FinishLength,
	sdk.StopReasonRefusal:                    llm.FinishRefusal,
}

// A block is a part of a reply. A reply with thinking is kept as its blocks,
// because the service wants them back unchanged and in order.
type block struct {
	Type      string `json:"type"`
	Text      string `json:"text,omitempty"` // the text, the thinking or the arguments
	Signature string `json:"signature,omitempty"`
	Data      string `json:"data,omitempty"`
	ID        string `json:"id,omitempty"`
	Name      string `json:"name,omitempty"`
	Prefix    string `json:"prefix,omitempty"` // of thinking: the digest of the request that it answered
}

func (b block) call() llm.ToolCall { return llm.ToolCall{ID: b.ID, Name: b.Name, Arguments: b.Text} }

// An openBlock is still arriving.
type openBlock struct {
	block
	text, signature strings.Builder
}

// stream doesn't use the SDK's accumulator, which copies the whole text for each delta.
func (m *Model) stream(ctx context.Context, req *llm.Request, emit func(llm.Chunk)) (service.End, error) {
	params, digest := m.params(req)
	stream := m.messages.NewStreaming(ctx, params)
	defer stream.Close()
	var (
		end                  service.End
		blocks               []*openBlock
		byIndex              = map[int64]*openBlock{}
		fresh, read, written int64 // the input tokens, by what the cache did with them
	)
	for stream.Next() {
		switch event := stream.Current(); event.Type {
		case "message_start":
			u := event.Message.Usage
			end.Model, fresh, read, written = event.Message.Model, u.InputTokens, u.CacheReadInputTokens, u.CacheCreationInputTokens
		case "content_block_start":
			c := event.ContentBlock
			b := &openBlock{block: block{Type: c.Type, Signature: c.Signature, Data: c.Data, ID: c.ID, Name: c.Name}}
			if c.Type == "tool_use" {
				b.Text = c.JSON.Input.Raw() // stands if no delta follows
			}
			b.text.WriteString(c.Text + c.Thinking)
			blocks, byIndex[event.Index] = append(blocks, b), b
			emit(llm.Chunk{Text: c.Text, Thought: c.Thinking})
		case "content_block_delta":
			b, d := byIndex[event.Index], event.Delta
			if b == nil {
				return end, fmt.Errorf("block %d goes on but never started", event.Index)
			}
			b.text.WriteString(d.Text + d.Thinking + d.PartialJSON)
			b.signature.WriteString(d.Signature)
			emit(llm.Chunk{Text: d.Text, Thought: d.Thinking})
		case "message_delta":
			u := event.Usage
			fresh, read, written = max(fresh, u.InputTokens), max(read, u.CacheReadInputTokens), max(written, u.CacheCreationInputTokens)
			end.Usage = llm.Usage{InputTokens: int(fresh + read + written), OutputTokens: int(u.OutputTokens)}
			if reason := event.Delta.StopReason; reason != "" {
				end.Finish = cmp.Or(finishes[reason], llm.FinishOther)
			}
		}
	}
	if e, ok := errors.AsType[*sdk.Error](stream.Err()); ok {
		return end, service.Failure(0, []byte(e.RawJSON()))
	}
	end.Calls, end.Keep = closeBlocks(blocks, digest)
	return end, stream.Err()
}

func closeBlocks(open []*openBlock, digest string) (calls []llm.ToolCall, keep any) {
	blocks := make([]block, len(open))
	for i, b := range open {
		b.Text, b.Signature = cmp.Or(b.text.String(), b.Text), cmp.Or(b.signature.String(), b.Signature)
		blocks[i] = b.block
		switch b.Type {
		case "tool_use":
			calls = append(calls, b.call())
		case "thinking", "redacted_thinking":
			blocks[i].Prefix, keep = digest, blocks
		}
	}
	return calls, keep
}
