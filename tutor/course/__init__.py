"""The lessons in order, their skills, the glossary and the crib."""
