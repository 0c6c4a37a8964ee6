"""The pages that adapt to the learner. See docs/study.md."""

PAGE_VARIABLE = "TRUCO_KERNEL_STUDY"  # the activity that the server started this kernel for
