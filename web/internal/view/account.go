package view

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"example.com/uttt/templates"
	"example.com/uttt/templates/words"
	"example.com/uttt/web/internal/account"
	"example.com/uttt/web/internal/store"
)

// An AccountPage is the settings of the visitor's account.
type AccountPage struct {
	Words   *words.Language
	Now     time.Time
	Session *account.Session
	account.Overview
	// Proved is set if the device has given a credential lately, and CanUsePasskeys where a browser can.
	Proved, CanUsePasskeys bool
	// Done names what has just been changed.
	Done string
}

// Page returns the account's page.
func (p AccountPage) Page() templates.AccountView {
	w := p.Words
	page := templates.AccountView{
		Frame: accountFrame(w.Say("account.title")), Username: p.Session.Username, CodesLeft: p.CodesLeft,
		Proved: p.Proved, CanUsePasskeys: p.CanUsePasskeys,
	}
	if slices.Contains([]string{"password", "devices", "passkey-added", "passkey-removed"}, p.Done) {
		page.Done = w.Say("account.done." + p.Done)
	}
	for _, d := range p.Devices {
		row := templates.AccountRow{ID: d.ID, Name: p.agentName(d.Agent), Note: p.lastUsed(d.Seen)}
		if d.ID == p.Session.Device.ID {
			page.ThisDevice = row.Name
		} else {
			page.Devices = append(page.Devices, row)
		}
	}
	for _, key := range p.Passkeys {
		name := w.Say("account.passkeys.made-on", "device", p.agentName(key.Agent))
		page.Passkeys = append(page.Passkeys, templates.AccountRow{ID: key.ID, Name: name, Note: p.lastUsed(key.Used)})
	}
	return page
}

func (p AccountPage) agentName(a store.Agent) string {
	if a.Browser == "" || a.Platform == "" {
		return p.Words.Say("account.devices.unknown")
	}
	return p.Words.Say("account.devices.agent", "browser", p.Words.Say("account.browser."+a.Browser), "platform", p.Words.Say("account.platform."+a.Platform))
}

func (p AccountPage) lastUsed(when time.Time) string {
	switch hours := int(p.Now.Sub(when).Hours()); {
	case hours < 2:
		return p.Words.Say("account.used.lately")
	case hours < 48:
		return p.Words.Say("account.used.hours", "count", hours)
	default:
		return p.Words.Say("account.used.days", "count", hours/24)
	}
}

// RecoveryCodes returns the page that shows an account's new codes.
func RecoveryCodes(w *words.Language, username, origin, next string, codes []string) templates.RecoveryCodesView {
	file := w.Say("account.codes.file", "name", username, "address", origin+"/recover") + "\n\n" + strings.Join(codes, "\n") + "\n"
	return templates.RecoveryCodesView{
		Frame: accountFrame(w.Say("account.codes.save")), Username: username, Codes: codes, Next: next,
		File: "data:text/plain;charset=utf-8," + url.PathEscape(file),
	}
}
