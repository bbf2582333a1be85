"""What each of `judgement.signs` is worth in points, with two players and with more.

Fitted together by least-squares temporal-difference learning, on hard's games against normal and
against itself. The signs overlap, so one weight means little alone.
"""

_WEIGHTS = (
    (1.84, -4.10),  # a constant
    (1.47, 0.73),  # on turn
    # The seat's own towers
    (6.96, 8.93),  # pips, in fives
    (-5.63, -4.20),  # the square root of pips
    (1.47, -1.86),  # towers standing
    (-0.53, 3.98),  # points still on offer, in fives
    (-0.67, 0.43),  # towers of 1 pip
    (-0.33, 0.29),  # towers of 2 pips
    (0.20, 0.79),  # towers of 3 pips
    (0.48, 0.88),  # has red
    (0.05, 0.89),  # has blue
    (0.60, 0.57),  # has yellow
    (2.40, 0.84),  # has black
    (0.78, 0.57),  # has green
    (-0.11, -1.06),  # depth of red
    (0.86, 0.94),  # depth of blue
    (-0.97, -0.68),  # depth of yellow
    (2.88, 1.71),  # depth of black
    (-0.20, -1.16),  # depth of green
    (1.22, 0.79),  # red at the foot of a tower
    (2.37, 2.84),  # blue at the foot of a tower
    (0.78, -0.07),  # yellow at the foot of a tower
    (2.69, 1.79),  # black at the foot of a tower
    (-1.16, -1.11),  # can't attack at all
    (-0.37, -0.15),  # different colours
    # The rivals' towers, on average
    (-0.95, -6.77),  # pips, in fives
    (-0.34, 4.33),  # the square root of pips
    (-4.78, -0.87),  # towers standing
    (6.26, 5.10),  # points still on offer, in fives
    (2.04, -1.16),  # towers of 1 pip
    (0.92, -0.41),  # towers of 2 pips
    (-0.10, -0.54),  # towers of 3 pips
    (-0.94, -1.96),  # has red
    (-0.10, 0.03),  # has blue
    (-0.12, 0.24),  # has yellow
    (0.11, -0.08),  # has black
    (-1.13, -1.96),  # has green
    (-3.44, 0.42),  # depth of red
    (-6.19, -4.99),  # depth of blue
    (-2.10, -1.42),  # depth of yellow
    (-7.08, -4.91),  # depth of black
    (-2.54, 1.45),  # depth of green
    (-2.94, -1.19),  # red at the foot of a tower
    (-3.01, -2.76),  # blue at the foot of a tower
    (-2.92, 0.15),  # yellow at the foot of a tower
    (-2.96, -1.42),  # black at the foot of a tower
    (-0.25, -0.05),  # can't attack at all
    (-0.87, 0.57),  # different colours
    # Cards, and what they can reach
    (0.54, 0.09),  # cards in hand
    (-0.11, -0.01),  # damage in hand
    (1.53, 1.74),  # holds the Excuse
    (-0.14, 0.03),  # cards to block with
    (0.16, 0.24),  # Aces to block with
    (0.00, 0.24),  # playable cards
    (-0.16, -0.03),  # has a playable card
    (0.21, 0.05),  # damage playable
    (0.19, 0.21),  # points within reach
    (-0.09, 0.12),  # points within reach, on turn
    (-0.21, -0.26),  # rivals' cards
    (-0.04, -0.01),  # rivals' cards to block with
    (-0.45, -0.32),  # damage in rivals' hands
    (2.02, 1.88),  # chance that a rival can attack
    (-1.32, -1.51),  # points within rivals' reach
    (0.45, 0.21),  # points within rivals' reach, on turn
    (3.59, -3.37),  # own damage per card drawn
    (-0.49, -7.33),  # rivals' damage per card drawn
    (15.82, -3.58),  # length of the game left
    (1.78, 2.89),  # own damage over that length
    (-0.44, 4.93),  # rivals' damage over that length
)
DUEL, MELEE = zip(*_WEIGHTS, strict=True)
