package skills

// Frequent are requests that are asked often, change nothing and are answered without a wait,
// so that making the reply's sound is most of their time. The voice makes it beforehand.
var Frequent = []string{"what is the time", "what is the date", "how much time is left"}
