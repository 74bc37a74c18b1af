package app

// ownerOnly has nothing to do: files inherit the rights of the user's profile folder.
func ownerOnly() {}
