"""What each of `judgement.signs` is worth in points, with two players and with more.

Fitted together by least-squares temporal-difference learning, on hard's games against normal and
against itself. The signs overlap, so one weight means little alone.
"""

_WEIGHTS = (
    (-9.96, -2.93),  # a constant
    (0.67, 0.57),  # on turn
    # The seat's own towers
    (4.55, 8.46),  # pips, in fives
    (-1.27, -2.14),  # the square root of pips
    (-0.25, -1.40),  # towers standing
    (4.25, 3.27),  # points still on offer, in fives
    (-0.01, 0.17),  # towers of 1 pip
    (0.14, -0.23),  # towers of 2 pips
    (0.20, -0.43),  # towers of 3 pips
    (0.37, 0.02),  # has red
    (0.18, -0.03),  # has blue
    (0.41, -0.26),  # has yellow
    (1.12, 0.72),  # has black
    (-0.05, -0.02),  # has green
    (0.15, -0.22),  # depth of red
    (0.68, 0.62),  # depth of blue
    (-0.10, 0.45),  # depth of yellow
    (0.67, 0.26),  # depth of black
    (0.29, -0.99),  # depth of green
    (0.70, -0.51),  # red at the foot of a tower
    (0.89, 0.14),  # blue at the foot of a tower
    (0.62, -0.62),  # yellow at the foot of a tower
    (1.11, -0.85),  # black at the foot of a tower
    (-1.67, -0.75),  # can't attack at all
    (-0.33, -0.19),  # different colours
    # The rivals' towers, on average
    (-3.20, -3.88),  # pips, in fives
    (0.29, 1.56),  # the square root of pips
    (-0.69, 1.09),  # towers standing
    (4.70, 1.49),  # points still on offer, in fives
    (0.02, -1.24),  # towers of 1 pip
    (0.04, -0.45),  # towers of 2 pips
    (-0.26, -1.23),  # towers of 3 pips
    (-0.05, -1.88),  # has red
    (-0.24, -0.89),  # has blue
    (-0.13, 0.46),  # has yellow
    (0.07, -0.76),  # has black
    (-1.27, -3.14),  # has green
    (-1.13, -0.72),  # depth of red
    (-1.49, -3.66),  # depth of blue
    (-0.16, -2.73),  # depth of yellow
    (-1.85, -2.05),  # depth of black
    (0.36, 2.97),  # depth of green
    (-0.82, 0.00),  # red at the foot of a tower
    (-0.89, -3.36),  # blue at the foot of a tower
    (-0.61, -2.30),  # yellow at the foot of a tower
    (-0.92, -3.78),  # black at the foot of a tower
    (0.24, 0.13),  # can't attack at all
    (-0.46, 0.83),  # different colours
    # Cards, and what they can reach
    (0.15, -0.08),  # cards in hand
    (-0.06, 0.02),  # damage in hand
    (0.79, 1.30),  # holds the Excuse
    (0.02, 0.11),  # cards to block with
    (0.15, 0.11),  # Aces to block with
    (-0.03, -0.06),  # playable cards
    (-0.05, -0.13),  # has a playable card
    (0.15, 0.21),  # damage playable
    (0.12, 0.27),  # points within reach
    (-0.01, 0.13),  # points within reach, on turn
    (-0.05, -0.13),  # rivals' cards
    (-0.04, 0.00),  # rivals' cards to block with
    (-0.20, -0.17),  # damage in rivals' hands
    (0.71, 0.83),  # chance that a rival can attack
    (-1.18, -1.51),  # points within rivals' reach
    (0.41, 0.26),  # points within rivals' reach, on turn
    (2.07, 1.72),  # own damage per card drawn
    (0.42, -2.13),  # rivals' damage per card drawn
    (8.45, -0.32),  # length of the game left
    (-0.54, -0.91),  # own damage over that length
    (-0.48, 2.15),  # rivals' damage over that length
)
DUEL, MELEE = zip(*_WEIGHTS, strict=True)
