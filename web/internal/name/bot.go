package name

import (
	"strings"
	"unicode/utf8"

	"example.com/uttt/web/internal/refusal"
)

// BotMark ends the username of a bot, so that it shows wherever the name does. Nobody can
// type it into a name, and [Fold] and [Skeleton] pass over it.
const BotMark = "[bot]"

// IsBot reports whether a username is a bot's.
func IsBot(username string) bool { return strings.HasSuffix(username, BotMark) }

// Bot is [Username] for a bot. It adds the mark, unless that is there.
func Bot(text string) (string, error) {
	username, err := Username(unmarked(text))
	if most := Longest - len(BotMark); err != nil {
		return "", err
	} else if utf8.RuneCountInString(username) > most {
		return "", refusal.New("bot-name-too-long", "most", most)
	}
	return username + BotMark, nil
}

func unmarked(text string) string { return strings.TrimSuffix(strings.TrimSpace(text), BotMark) }
