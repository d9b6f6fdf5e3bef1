"""What the lessons call: `check`, `keep` and `ask`. Also the students' copies of them."""
