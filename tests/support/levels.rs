//! Small levels.

pub const YARD: &str = "\
grid: |
  ######################
  #....................#
  #...##.......##......#
  #...##..,,,..##......#
  #.......,,,..........#
  #....................#
  ######################
guards:
  - {route: [[7, 1], [17, 1], [17, 5], [7, 5]]}
intruder: {starts: [[1, 3]], goals: [[20, 3]]}
";

/// Its start and goal are 18 m apart in a straight line, and nobody guards it.
pub const CORRIDOR: &str = "\
grid: |
  #####################
  #...................#
  #####################
guards: []
intruder: {starts: [[1, 1]], goals: [[19, 1]]}
";
