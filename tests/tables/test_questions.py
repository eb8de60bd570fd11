import pytest

from graphnlp.tables.questions import kind_of

WORDINGS = {
    "good": [
        "What was good?",
        "What did we do well?",
        "Q4. What did you like most about your stay?",
        "Tell us the best thing about today's visit",
        "What went well",
        "Positive comments",
        "Is there a member of staff you would like to thank?",
        "What did you find most helpful, and why?",
    ],
    "better": [
        "What could we do better?",
        "How could we have improved your experience?",
        "If you could change one thing, what would it be?",
        "What didn't go so well?",
        "What was not so good?",
        "What did you like least?",
        "Suggestions",
        "Even better if...",
        "Is there anything else that we could have done differently?",
        "What would have made your visit better?",
    ],
    "why": [
        "Why did you give that score?",
        "Please can you tell us why you gave your answer?",
        "What is the main reason for your rating?",
        "Please tell us about your experience",
        "How was your visit?",
        "What was good or bad about your care?",
        "Thinking about how satisfied you were, please explain your answer",
    ],
    "else": [
        "Anything else?",
        "Is there anything else you would like to tell us?",
        "Any other comments",
        "Do you have any further feedback?",
    ],
    None: ["Q3", "Comment", "text", "Ward", "Which hospital did you visit?", ""],
}


@pytest.mark.parametrize(("kind", "questions"), WORDINGS.items())
def test_a_questions_kind_is_told_from_its_wording(kind, questions):
    assert {question: kind_of(question) for question in questions} == dict.fromkeys(questions, kind)
