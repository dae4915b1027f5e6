package openai

import "context"

type embedRequest struct {
	Model string   `json:"model"`
	Input []string `json:"input"`
}

type embedResponse struct {
	Data []struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	} `json:"data"`
}

// Embed returns a vector for each text, all of one length. private says that
// some text is of a private document.
func (c *Client) Embed(ctx context.Context, model string, texts []string, private bool) ([][]float32, error) {
	if err := c.checkPrivacy(ctx, model, private); err != nil {
		return nil, err
	}
	reply, err := c.post(ctx, "embeddings", embedRequest{model, texts})
	if err != nil {
		return nil, err
	}
	var response embedResponse
	if err := c.decode(reply, model, &response); err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	for _, item := range response.Data {
		if item.Index >= 0 && item.Index < len(vectors) {
			vectors[item.Index] = item.Embedding
		}
	}
	for _, vector := range vectors {
		if len(vector) == 0 || len(vector) != len(vectors[0]) {
			return nil, c.notAnAPIError()
		}
	}
	return vectors, nil
}
