"""Why the policy leaves a task type unsolved."""

REASONS = {
    "needs vision: the answer is a size, a place, a colour or a picture that the outline does not give": """
        click-menu-2 click-shape count-shape count-sides grid-coordinate number-checkboxes simon-says
        use-colorwheel-2 visual-addition""",
    "needs pixel coordinates: the tools click and drag elements, not points": """
        bisect-angle circle-center drag-circle drag-cube drag-single-shape draw-circle draw-line
        find-midpoint hot-cold resize-textarea right-angle""",
    "a product limit: a shape that nothing marks as a control has no ref to drop on or hover over": """
        drag-shapes drag-shapes-2 hover-shape""",
    "needs the pointer to follow moving shapes": "chase-circle moving-items",
    "needs a language model: synonyms, or instructions in free wording": """
        click-checkboxes-soft email-inbox-forward-nl email-inbox-forward-nl-turk email-inbox-nl-turk""",
}
UNSOLVED = {task_type: reason for reason, task_types in REASONS.items() for task_type in task_types.split()}
