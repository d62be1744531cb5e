# How course systems name what is at the top of a download. The first row that matches is used.
#
# A pattern's groups:
#   student  who it is from          file     what the student called it
#   id       the student's number    file_id  a number that no other file has
#   late     there if it was late    time     when it was handed in
#   attempt  counts up               folder   the folder that feedback goes back in
#   shared   the same in all names
#
# id_columns      where a roster has `id`
# folders         it names folders as well as files
# marks_late      a name with no `late` was on time
# numbers_repeats a second `nim.py` becomes `nim-1.py`
# receipts        `student` starts with the assignment's name, and a name with no `file` is a receipt
# splits_file     `student` starts with the first parts of the file's name, if it has more than two
# weak            ordinary names may match too, so the whole class must bear it out
#
# Each example is a name, then what it says: student | id | file | late, time or attempt.

# A team's folder has the team's name and id in place of a student's.
- system: Moodle
  pattern: '(?<folder>(?<student>.+?)(?:_(?<id>\d+))?_+assignsubmission_[a-z]+_?)(?<file>.*)'
  id_columns: [identifier]
  folders: true
  examples:
    Ada Byron_123_assignsubmission_file: Ada Byron | 123 | |
    Ada Byron_123_assignsubmission_file_nim.py: Ada Byron | 123 | nim.py |
    Participant_7_assignsubmission_onlinetext_: Participant | 7 | |

- system: Gradescope
  pattern: '(?<student>submission_\d+)'
  id_columns: [sid, student id, sis user id, id number, id]
  folders: true
  examples:
    submission_71: submission_71 | | |

- system: Blackboard
  pattern: '(?<student>.+?_[^_]+)_(?<shared>[^_\d]+)_(?<time>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)'
  receipts: true
  examples:
    Lab 1_ada_attempt_2030-01-05-10-00-00_my_nim.py: ada | | my_nim.py | 2030-01-05T10:00:00
    lab_1_ada_attempt_2030-01-05-10-00-00.txt: ada | | | 2030-01-05T10:00:00

- system: Brightspace
  pattern: '(?<id>\d+)-\d+ - (?<student>.+?) ?- (?<time>[^-]*\d{4} [\d:]+(?: [AP]M)?)(?: - (?<file>.+))?'
  folders: true
  examples:
    123-456 - Ada Byron - Jan 5, 2030 130 PM: Ada Byron | 123 | | 2030-01-05T13:30:00
    123-456 - Ada Byron - Jan 5, 2030 1030 AM - nim.py: Ada Byron | 123 | nim.py | 2030-01-05T10:30:00

# Autolab puts the address before the last two parts of the name that it stores.
- system: Autolab
  pattern: '(?<attempt>\d{1,3})_(?<student>[^@]+@[^_@]+)_(?<file>[^_]+_[^_]+)'
  splits_file: true
  examples:
    2_ada@example.org_my_nim.py: ada@example.org | | my_nim.py | 2
    2_ada@example.org_1_nim.py: ada@example.org | | 1_nim.py | 2

# Older releases store the address too.
- system: Autolab
  pattern: '(?<student>[^@]+@[^_@]+)_[^@]+@[^_@]+_(?<attempt>\d+)_(?<file>[^_]+)'
  examples:
    ada@example.org_ada@example.org_2_nim.py: ada@example.org | | nim.py | 2

- system: Autolab
  pattern: '(?<student>[^@]+@[^_@]+)_(?<attempt>\d+)_(?<file>.+)'
  examples:
    ada_b@example.org_12_handin.tar: ada_b@example.org | | handin.tar | 12

- system: Canvas
  pattern: '(?:(?<late>LATE)_)?(?<student>anon_[A-Za-z0-9]+)_(?:(?<file_id>\d+)_|(?:text|link)\.)(?<file>.+)'
  marks_late: true
  numbers_repeats: true
  examples:
    anon_x7Kq2_4567_nim.py: anon_x7Kq2 | | nim.py |
    LATE_anon_12345_8_nim.py: anon_12345 | | nim.py | late

# A quiz's uploads.
- system: Canvas
  pattern: '(?<student>.*?\D)(?<id>\d+)_question_\d+_(?<file_id>\d+)_(?<file>.+)'
  id_columns: [id]
  numbers_repeats: true
  examples:
    byron_ada123_question_55_4567_nim.py: byron_ada | 123 | nim.py |

# With no names, as older releases write anonymous work.
- system: Canvas
  pattern: '(?:(?<late>LATE|late)_)?(?<student>(?<id>[1-9]\d*))_(?<file_id>[1-9]\d*)_(?<file>.+)'
  id_columns: [id]
  marks_late: true
  numbers_repeats: true
  weak: true
  examples:
    123_4567_nim.py: 123 | 123 | nim.py |
    LATE_123_4567_nim.py: 123 | 123 | nim.py | late

- system: Canvas
  pattern: '(?<student>.+?)(?:_(?<late>LATE|late))?_(?<id>[1-9]\d{2,})_(?:(?<file_id>[1-9]\d{2,})_|(?:text|link)\.)(?<file>.+)'
  id_columns: [id]
  marks_late: true
  numbers_repeats: true
  examples:
    byronada_LATE_123_4567_nim-1.py: byronada | 123 | nim-1.py | late
    byronada_123_4567_lab.tar-1.gz: byronada | 123 | lab.tar.gz |
    byronada_123_4567_nim-3f2a9c1e-77d0-4e5f-9a68-0cde4471fe90.py: byronada | 123 | nim.py |
    byronada_123_text.html: byronada | 123 | html |

# A Canvas of the school's own counts from 1.
- system: Canvas
  pattern: '(?<student>.+?)(?:_(?<late>LATE|late))?_(?<id>[1-9]\d*)_(?:(?<file_id>[1-9]\d*)_|(?:text|link)\.)(?<file>.+)'
  id_columns: [id]
  marks_late: true
  numbers_repeats: true
  weak: true
  examples:
    byronada_7_12_nim.py: byronada | 7 | nim.py |
    byronada_LATE_7_4567_main.py: byronada | 7 | main.py | late
