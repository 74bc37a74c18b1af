package skills

// Frequent are requests that are asked often and answered after little or no wait, so that making
// the sound of the reply's first clause is much of their time. The voice makes it beforehand.
var Frequent = []string{"what is the time", "what is the date", "how much time is left", "set a timer for an hour"}
