package extract

import "testing"

func TestOneColumnWithCommasIsToldFromATitleAboveATable(t *testing.T) {
	const note = "(The header has no comma, so the commas below it are read as part of the values. If it is a title, put an empty line after it.)\n\n"
	const names = "| Name |\n| --- |\n| Smith, John |\n| Doe, Jane |"
	const titled = "Staff\n\n| Name | Room |\n| --- | --- |\n"
	for given, want := range map[string]string{
		"Name\r\nSmith, John\r\nDoe, Jane\r\n": note + names,
		"Name\nSmith, John\nDoe, Jane\nCher":   note + names + "\n| Cher |",
		"Day\nMay 1, 2024\nMay 2, 2024":        note + "| Day |\n| --- |\n| May 1, 2024 |\n| May 2, 2024 |",
		"Name\n\"Smith, John\"\n\"Doe, Jane\"": names,
		"Staff\nName,Room\nAnn,Blue":           titled + "| Ann | Blue |",
		"Staff\n\nName, Room\nAnn, Blue":       titled + "| Ann | Blue |",
		"Staff\nName, Room\nAnn, 12":           titled + "| Ann | 12 |",
		"Staff\nName;Room\nDoe, Jane;Blue":     titled + "| Doe, Jane | Blue |",
	} {
		same(t, text(t, "a.csv", []byte(given)), want)
	}
}
