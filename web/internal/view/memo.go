package view

import "sync"

// A memo keeps texts that every drawing needs, so that each is worded once. Its
// keys must be few, since it forgets none.
type memo[K comparable] struct {
	mu    sync.RWMutex
	texts map[K]string
}

func (m *memo[K]) get(key K, word func() string) string {
	m.mu.RLock()
	text, known := m.texts[key]
	m.mu.RUnlock()
	if known {
		return text
	}
	text = word()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.texts == nil {
		m.texts = map[K]string{}
	}
	m.texts[key] = text
	return text
}
