package site

import (
	"net/http"
)

func (s *Site) routeAccounts(on routers) {
	on.forms.Post("/language", s.handle(s.chooseLanguage))
	on.pages.Get("/privacy", s.handle(s.privacy))
	on.pages.Get("/signup", s.handle(s.showSignUp))
	on.pages.Get("/signup/name", s.handle(s.checkUsername))
	on.forms.Post("/signup", s.handle(s.signUp))
	on.pages.Get("/signin", s.handle(s.showSignIn))
	on.forms.Post("/signin", s.handle(s.signIn))
	on.forms.With(s.limitGames).Post("/signin/passkey/options", s.handle(s.beginPasskeySignIn))
	on.forms.Post("/signin/passkey", s.handle(s.signInByPasskey))
	on.pages.Get("/signin/passkey", s.handle(s.showSignIn))
	on.pages.Get("/recover", s.handle(s.showRecovery))
	on.forms.Post("/recover", s.handle(s.recoverAccount))
	on.forms.Post("/signout", s.handle(s.signOut))

	on.pages.Get("/carry", s.handle(s.showCarrying))
	on.forms.With(s.limitGames).Post("/carry", s.handle(s.offerSeat))
	on.pages.Get("/carry/{code}", s.handle(s.showSeatOnOffer))
	on.pages.Get("/carry/{code}/qr.png", s.handle(s.carryQR))
	on.forms.Post("/carry/{code}", s.handle(s.takeSeat))

	on.root.Handle("/.well-known/change-password", http.RedirectHandler("/account/password", http.StatusFound))
	pages, forms := on.pages.With(s.signInFirst), on.forms.With(s.needAccount)
	pages.Get("/account", s.handle(s.showAccount))
	pages.Get("/account/confirm", s.handle(s.showProof))
	forms.Post("/account/confirm", s.handle(s.prove))
	pages.Get("/account/password", s.handle(s.showPasswordChange))
	forms.Post("/account/password", s.handle(s.changePassword))
	pages.Get("/account/codes", s.handle(s.showRecoveryCodes))
	forms.Post("/account/codes", s.handle(s.replaceRecoveryCodes))
	forms.Post("/account/codes/saved", s.handle(s.hideRecoveryCodes))
	forms.With(s.limitGames).Post("/account/passkeys/options", s.handle(s.beginPasskey))
	forms.Post("/account/passkeys", s.handle(s.addPasskey))
	forms.Post("/account/passkeys/remove", s.handle(s.removePasskey))
	forms.Post("/account/devices/signout", s.handle(s.signOutDevice))
	on.pages.With(s.needAccount).Get("/account/export", s.handle(s.exportAccount))
	pages.Get("/account/delete", s.handle(s.showDeletion))
	forms.Post("/account/delete", s.handle(s.deleteAccount))
	pages.Get("/account/tokens", s.handle(s.showTokens))
	forms.Post("/account/tokens", s.handle(s.makeToken))
	forms.Post("/account/tokens/revoke", s.handle(s.revokeToken))
}
