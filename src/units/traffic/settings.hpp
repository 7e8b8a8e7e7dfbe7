// The tuning constants of traffic. Lengths in radii use the radius of the body concerned.
#pragma once

namespace maniple::traffic {

/// s between two checks of one body's passages and progress.
inline constexpr float kPeriod = 0.25F;

// What a passage is.

/// Radii of width that each file of a stream needs.
inline constexpr float kFileWidth = 2.3F;
/// Times the sum of their radii that two bodies need between the walls, in order to pass.
inline constexpr float kPassingWidth = 2.15F;
/// A street is at least this many times as long as it is wide, and this many radii long. Anything else is a
/// room or a door.
inline constexpr float kStreetShape = 1.1F;
inline constexpr float kMinStreetLength = 8;
/// Radii of surface. A wider gap in a wall needs no turns.
inline constexpr float kMaxDoorWidth = 11;
/// Radii between two chokepoints, within which they are one passage.
inline constexpr float kSamePassage = 7;
/// Radii between two stretches of single file, within which one turn covers both.
inline constexpr float kSameSingleFile = 3;
/// A gap between two streets is a junction if it is under this many of their widths.
inline constexpr float kMaxJunctionGap = 2.5F;

// Turns.

/// A stream of this many bodies claims a long passage all at once, and a block avoids crossing it.
inline constexpr float kCrowd = 12;
/// Two streams that could pass still take turns if each has at least `kOpposedCrowd` bodies, and
/// `kCrowdPerFile` for every file that the passage has room for.
inline constexpr float kOpposedCrowd = 20;
inline constexpr float kCrowdPerFile = 2;
/// The share of a crowd to which a stream must dwindle before a waiting crowd goes in.
inline constexpr float kTailOfCrowd = 0.25F;
/// m before a passage, within which a body counts towards its crowd.
inline constexpr float kNearPassage = 18;
/// From this many bodies, a stream through a passage shares one priority, and the nearest goes first.
inline constexpr float kPlatoon = 8;
/// Radii before a passage at which a lone body requests its turn. A crowd does so from further back, and a
/// block from further still, where there is room for others to come out.
inline constexpr float kRequestRange = 6;
inline constexpr float kBlockRequestRange = 37;
/// Radii before a junction at which a body requests its turn, early enough for a platoon to keep its turn
/// over a gap; and radii before a junction at which a body stops.
inline constexpr float kJunctionRequestRange = 28;
inline constexpr float kJunctionStopRange = 4;
/// Radii before a passage at which a block waits for another to go in ahead of it.
inline constexpr float kBlockMergeRange = 12;
/// s for which a hold on a passage lasts, unless it is renewed.
inline constexpr float kHoldTime = 1.4F * kPeriod;
/// s for which newcomers may join a platoon that keeps others waiting.
inline constexpr float kMaxTurnTime = 20;
/// Radii of floor, each way, that there must be in front of a passage for bodies to wait there.
inline constexpr float kWaitingArea = 13;
/// Radii of width that a street's surface needs for crowds in it to wait at a junction.
inline constexpr float kMinJunctionStreetWidth = 6;
/// The turn goes to the side of a door whose floor is fuller by the share `kFullerBy`, measured within
/// `kFullWithin` radii. Up to the share `kComfortable`, a floor does not count as full at all.
inline constexpr float kFullerBy = 0.15F;
inline constexpr float kFullWithin = 14;
inline constexpr float kComfortable = 0.2F;

// Waiting and making way.

/// Radii that waiting bodies keep clear: before a passage, to each side of its line, and after the last one.
inline constexpr float kMouth = 4;
inline constexpr float kExitLane = 2.4F;
inline constexpr float kExitLength = 12;
/// Times the sum of their radii that waiting bodies keep apart, so that others can walk between them.
inline constexpr float kWaitingSpace = 1.7F;
/// m/s at which a body steps aside to wait, or walks out of a dead end.
inline constexpr float kAsideSpeed = 2;
/// s for which a body that has made way stays where it is, in case another is coming.
inline constexpr float kStayAsideTime = 0.7F;
/// s in which the priority of a returning agent falls by one level.
inline constexpr float kReturnLevelTime = 3;
/// Radii from its goal within which a body in the open gives up its priority to a body that it shuts in.
inline constexpr float kNearlyHome = 4;
/// Radii from its goal within which a body that is hindered looks whether the goal is occupied.
inline constexpr float kGoalCheckRange = 30;
/// m that a block may push a lone agent back, before its ranks must part.
inline constexpr float kSweptByBlock = 1;
/// The share of the slowing for a bend that a block in traffic keeps. Its outer files catch up afterwards.
inline constexpr float kSlowingInTraffic = 0.15F;

// Load.

/// s in which every body counts itself once on the passages ahead of it.
inline constexpr float kLoadPeriod = 1;
/// What a metre of single file costs beyond its length, in metres, for each body that plans to use it. In a
/// street with a lane each way, only those in its own lane cost anything, and less.
inline constexpr float kOpposingCost = 0.3F;
inline constexpr float kPassingCost = 0.05F;
inline constexpr float kPassingCostInLanes = 0.01F;
/// m of detour that a block accepts, for each body of a crowd that it then need not cross.
inline constexpr float kCrossingCost = 0.1F;
/// m of passage that one door, or one entrance of the search graph, stands for.
inline constexpr float kEntranceLength = 5;
/// s between two searches for a route with less load.
inline constexpr float kReroutePeriod = 4;
/// A route is changed only for a gain of this share of its cost, and this many metres.
inline constexpr float kClearGain = 0.1F;
inline constexpr float kMinGain = 2;
/// m round a body within which its search counts load. Load further off will have changed by its arrival.
inline constexpr float kLoadHorizon = 80;
/// A block keeps to the right of a street if this many bodies plan to come the other way.
inline constexpr float kOncomingStream = 8;

// Progress. Seconds without any, by the agent or by the bodies it waits for, after which the agent:

inline constexpr float kStalled = 0.75F;          ///< Looks for the cause.
inline constexpr float kDeadEndAfter = 1;         ///< Stops pushing friends that do not move.
inline constexpr float kYieldAfter = 1.5F;        ///< Steps back from an immovable body.
inline constexpr float kDetourAfter = 3;          ///< Goes round that body.
inline constexpr float kCorneredAfter = 3;        ///< Walks out past its pusher, if it is pushed.
inline constexpr float kBlockedAfter = 8;         ///< Gives up, if the cause is immovable.
inline constexpr float kAlwaysBlockedAfter = 16;  ///< Gives up, whatever the cause.
/// s for which an agent may walk without getting nearer than ever before. Waits and pushes do not count.
inline constexpr float kMaxFutileTime = 60;
/// s of futile time charged for coming back to the same friend in a dead end, or turning back on a link.
inline constexpr float kFutileReturnCost = 4;
/// The most bodies that are followed in a chain of who waits for whom.
inline constexpr int kMaxChainLength = 96;

}  // namespace maniple::traffic
