// The constants of traffic. Lengths in radii are in those of the body that asks.
#pragma once

#include <cstdint>

namespace maniple::traffic {

/// s between two looks at one body's passages and progress.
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
/// Radii between two narrow places, within which they are one passage ...
inline constexpr float kSamePassage = 7;
/// ... and between two stretches of single file, within which they are given as one.
inline constexpr float kSameSingleFile = 3;
/// A gap between two streets is a junction if it is under this many of their widths.
inline constexpr float kMaxJunctionGap = 2.5F;

// Turns.

/// Two streams that could pass take turns all the same, if each is a crowd: so many bodies, and so many for
/// every file that the passage has room for.
inline constexpr float kCrowd = 12;
inline constexpr float kCrowdPerFile = 2;
/// The share of that to which one stream must dwindle, before a crowd that waits for it goes in.
inline constexpr float kTailOfCrowd = 0.25F;
/// m before a passage, within which a body counts towards its crowd.
inline constexpr float kNearPassage = 18;
/// From this many bodies, those who go through a passage one way share a rank, and the nearest goes first.
inline constexpr float kPlatoon = 8;
/// Radii before a passage at which a lone body asks for it. A crowd asks from further back, and a block from
/// further still, where there is room for others to come out.
inline constexpr float kRequestRange = 6;
inline constexpr float kBlockRequestRange = 37;
/// Radii before a junction at which a body asks for it, so that a platoon keeps its turn over a gap; and at
/// which it stops.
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
/// Radii of a street's surface, from which crowds in it wait at a junction.
inline constexpr float kMinJunctionStreetWidth = 6;
/// The turn goes to the side of a door that is fuller by this share of the floor, within so many radii. Up to
/// the third share, a floor does not count as full at all.
inline constexpr float kFullerBy = 0.15F;
inline constexpr float kFullWithin = 14;
inline constexpr float kComfortable = 0.2F;

// Waiting and making way.

/// Radii that those who wait keep clear: in front of a passage, to each side of its line, and after the last.
inline constexpr float kMouth = 4;
inline constexpr float kExitLane = 2.4F;
inline constexpr float kExitLength = 12;
/// Times the sum of their radii that those who wait keep apart, so that others can walk between them.
inline constexpr float kWaitingSpace = 1.7F;
/// m/s at which a body steps aside to wait, or walks out of a dead end.
inline constexpr float kAsideSpeed = 2;
/// s for which a body that has made way stays where it is, in case another is coming.
inline constexpr float kStayAsideTime = 0.7F;
/// s in which the rank of a body that walks back to its place falls by a level.
inline constexpr float kReturnLevelTime = 3;
/// Radii from its place, within which a body in the open gives up its rank to one that it shuts in.
inline constexpr float kNearlyHome = 4;
/// m that a block may drive a lone walker back, before its ranks must part.
inline constexpr float kSweptByBlock = 1;
/// The share of the slowing for a bend that is left to a block in traffic. Its outer files catch up
/// afterwards.
inline constexpr float kSlowingInTraffic = 0.15F;

// Load.

/// s in which every body counts itself once on the passages ahead of it.
inline constexpr float kLoadPeriod = 1;
/// What a metre of single file costs beyond its length, in metres, for each body that plans to use it. In a
/// street with a lane each way, only those in its own lane cost anything, and less.
inline constexpr float kOpposingCost = 0.3F;
inline constexpr float kPassingCost = 0.05F;
inline constexpr float kPassingCostInLanes = 0.01F;
/// m that a block would go out of its way, for each body of a crowd whose way it need not then cross.
inline constexpr float kCrossingCost = 0.1F;
/// m of passage that one door, or one entrance of the search graph, stands for.
inline constexpr float kEntranceLength = 5;
/// s between two looks for a route with less load.
inline constexpr float kReroutePeriod = 4;
/// A route is changed only for a gain of this share of its cost, and this many metres.
inline constexpr float kClearGain = 0.1F;
inline constexpr float kMinGain = 2;
/// m round a body within which its search heeds load. What lies further off will have changed by then.
inline constexpr float kLoadHorizon = 80;
/// A block keeps to the right of a street through which so many plan to come the other way.
inline constexpr float kOncomingStream = 8;

// Progress. These are seconds without any, by the body or by what it waits for.

inline constexpr float kStalled = 0.75F;          ///< It looks for the cause.
inline constexpr float kDeadEndAfter = 1;         ///< It stops pushing friends who do not move.
inline constexpr float kYieldAfter = 1.5F;        ///< It steps back from what may not be moved.
inline constexpr float kDetourAfter = 3;          ///< It goes round that.
inline constexpr float kCorneredAfter = 3;        ///< Being pushed, it walks out past its pusher.
inline constexpr float kBlockedAfter = 8;         ///< It gives up, if the cause may not be moved.
inline constexpr float kAlwaysBlockedAfter = 16;  ///< It gives up whatever the cause.
/// s for which it may walk to and fro without getting nearer than it ever was. Waits and pushes do not count.
inline constexpr float kMaxFutileTime = 60;
/// s of those that it counts for to come back to the same friend in a dead end, or to turn back on a link.
inline constexpr float kFutileReturnCost = 4;
/// Bodies that are followed in a chain of who waits for whom.
inline constexpr int kMaxChainLength = 96;

}  // namespace maniple::traffic
