"""One folder for each lesson, found by its files' names.

chapter.py declares `CHAPTER`, questions `KINDS`, and explorers `EXPLORERS`; service.py stores what
an explorer keeps, and style.css styles it. A large role is a folder. No topic imports another.
"""
