"""The students' page of the tables: the lobby, the form and the waiting room."""
