import { readTable } from './table.ts';

/**
 * The status with which the API answers a valid call. A star marks a key that is limited to some
 * clients, and aims at one of them. `nobody` has no key.
 */
export const API_TABLE = readTable(`
                                             nobody  viewer  viewer*  sender  sender*  admin  admin*
  GET /openapi.json                          200     200     200      200     200      200    200
  GET /journal/keys                          200     200     200      200     200      200    200

  # Clients
  GET /clients                               401     200     200      200     200      200    200
  GET /clients/{code}                        401     200     200      200     200      200    200
  POST /clients                              401     403     403      201     403      201    403
  POST /client-imports                       401     403     403      200     403      200    403
  POST /client-imports, dry run              401     403     403      200     403      200    403
  POST /clients/{code}/responsible           401     403     403      200     403      200    403
  POST /clients/{code}/code                  401     403     403      200     403      200    403
  POST /clients/{code}/name                  401     403     403      200     200      200    200
  POST /clients/{code}/contacts              401     403     403      200     200      200    200
  POST /clients/{code}/export                401     403     403      403     403      200    200
  POST /clients/{code}/erasure               401     403     403      403     403      200    200

  # Invitations and accounts
  GET /invitations                           401     200     200      200     200      200    200
  GET /clients/{code}/invitations            401     200     200      200     200      200    200
  GET /clients/{code}/accounts               401     200     200      200     200      200    200
  POST /invitations                          401     403     403      201     201      201    201
  POST /clients/{code}/invitations           401     403     403      201     201      201    201
  POST /invitations/{id}/renewal             401     403     403      201     201      201    201
  DELETE /invitations/{id}                   401     403     403      204     204      204    204
  POST /invitations/{id}/renewal, of staff   401     403     403      404     404      201    404
  DELETE /invitations/{id}, of staff         401     403     403      404     404      204    404
  DELETE /clients/{code}/accounts/{account}  401     403     403      204     204      204    204
  GET /clients/{code}/passes                 401     200     200      200     200      200    200
  GET /passes/{id}                           401     200     200      200     200      200    200
  POST /clients/{code}/passes                401     403     403      201     201      201    201
  DELETE /passes/{id}                        401     403     403      204     204      204    204

  # Documents
  GET /documents                             401     200     200      200     200      200    200
  GET /documents/{id}                        401     200     200      200     200      200    200
  GET /documents/{id}/links                  401     200     200      200     200      200    200
  GET /documents/{id}/record                 401     200     200      200     200      200    200
  GET /documents/{id}/proof                  401     200     200      200     200      200    200
  GET /sendings/{id}/proof                   401     200     200      200     200      200    200
  POST /clients/{code}/documents             401     403     403      201     201      201    201
  POST /documents/{id}/accounts              401     403     403      200     200      200    200
  POST /documents/{id}/recall                401     403     403      200     200      200    200
  GET /sendings                              401     200     200      200     200      200    200
  GET /sendings/{id}                         401     200     200      200     200      200    200
  POST /clients/{code}/sendings              401     403     403      201     201      201    201
  POST /sendings/{id}/close                  401     403     403      200     200      200    200
  POST /sendings/{id}/open                   401     403     403      200     200      200    200
  POST /sendings/{id}/words                  401     403     403      200     200      200    200

  # Batches. A shared one also has files for a client that the limited keys do not reach.
  GET /batches                               401     200     200      200     200      200    200
  GET /batches/{id}                          401     200     200      200     200      200    200
  GET /batches/{id}/taken                    401     200     200      200     200      200    200
  GET /batches/{id}/files                    401     200     200      200     200      200    200
  GET /matching-rules                        401     200     200      200     200      200    200
  POST /matching-rules                       401     403     403      200     200      200    200
  POST /matching-rules, a pattern            401     403     403      200     403      200    403
  DELETE /matching-rules/{id}                401     403     403      204     204      204    204
  DELETE /matching-rules/{id}, the office's  401     403     403      204     404      204    404
  POST /batch-plans                          401     403     403      200     200      200    200
  POST /batches                              401     403     403      201     201      201    201
  POST /batches/{id}/files/{number}          401     403     403      204     204      204    204
  POST /batches/{id}/send                    401     403     403      200     200      200    200
  POST /batches/{id}/undo                    401     403     403      200     200      200    200
  POST /batches/{id}/recall                  401     403     403      200     200      200    200
  POST /batches/{id}/files/{number}, shared  401     403     403      204     404      204    404
  POST /batches/{id}/send, shared            401     403     403      200     403      200    403
  POST /batches/{id}/undo, shared            401     403     403      200     403      200    403
  POST /batches/{id}/recall, shared          401     403     403      200     403      200    403

  # The board and the journal
  GET /board                                 401     200     200      200     200      200    200
  GET /board/progress                        401     200     200      200     200      200    200
  GET /calls                                 401     200     200      200     200      200    200
  GET /board/sendings                        401     200     200      200     200      200    200
  GET /put-offs                              401     200     200      200     200      200    200
  GET /clients/{code}/calls                  401     200     200      200     200      200    200
  POST /clients/{code}/calls                 401     403     403      201     201      201    201
  POST /clients/{code}/put-off               401     403     403      200     200      200    200
  DELETE /clients/{code}/put-off             401     403     403      204     204      204    204
  POST /sendings/{id}/reminder               401     403     403      200     200      200    200
  POST /sendings/{id}/paper                  401     403     403      200     200      200    200
  DELETE /sendings/{id}/paper                401     403     403      204     204      204    204
  GET /journal                               401     200     200      200     200      200    200

  # A subscription is its maker's.
  GET /subscriptions                         401     200     200      200     200      200    200
  POST /subscriptions                        401     201     201      201     201      201    201
  GET /subscriptions/{id}                    401     200     200      200     200      200    200
  GET /subscriptions/{id}/attempts           401     200     200      200     200      200    200
  POST /subscriptions/{id}/retry             401     200     200      200     200      200    200
  DELETE /subscriptions/{id}                 401     204     204      204     204      204    204
  GET /subscriptions/{id}, another's         401     404     404      404     404      200    404
  DELETE /subscriptions/{id}, another's      401     404     404      404     404      204    404

  # Clients' files, and requests for them
  GET /incoming                              401     200     200      200     200      200    200
  GET /incoming/{id}                         401     200     200      200     200      200    200
  GET /incoming/{id}/content                 401     403     403      200     200      200    200
  POST /incoming/archive                     401     403     403      200     200      200    200
  POST /incoming/archive, of all             401     403     403      200     200      200    200
  POST /incoming/done                        401     403     403      200     200      200    200
  POST /incoming/undone                      401     403     403      200     200      200    200
  POST /incoming/{id}/release                401     403     403      403     403      200    200
  DELETE /incoming/{id}                      401     403     403      204     204      204    204
  GET /requests                              401     200     200      200     200      200    200
  GET /requests/{id}                         401     200     200      200     200      200    200
  POST /requests                             401     403     403      201     201      201    201
  POST /requests/{id}/reminder               401     403     403      200     200      200    200
  POST /requests/{id}/cancel                 401     403     403      200     200      200    200
  POST /request-rounds/{id}/cancel           401     403     403      200     200      200    200
  POST /request-items/{id}/accept            401     403     403      200     200      200    200
  POST /request-items/{id}/return            401     403     403      200     200      200    200
  GET /request-templates                     401     200     200      200     200      200    200
  POST /request-templates                    401     403     403      200     403      200    403
  DELETE /request-templates/{id}             401     403     403      204     403      204    403

  # Resumable uploads. Each is for the key that began it alone.
  POST /uploads                              401     403     403      201     201      201    201
  HEAD /uploads/{id}                         401     403     403      200     200      200    200
  PATCH /uploads/{id}                        401     403     403      204     204      204    204
  DELETE /uploads/{id}                       401     403     403      204     204      204    204
  HEAD /uploads/{id}, a colleague's          401     403     403      404     404      404    404
  PATCH /uploads/{id}, a colleague's         401     403     403      404     404      404    404
  DELETE /uploads/{id}, a colleague's        401     403     403      404     404      404    404
  POST /clients/{code}/documents, from an upload  401  403   403      201     201      201    201
  POST /clients/{code}/documents, from a colleague's  401  403  403   404     404      404    404

  # Staff and keys
  GET /staff                                 401     200     200      200     200      200    200
  GET /staff/{id}/grants                     401     403     403      403     403      200    403
  POST /staff/invitations                    401     403     403      403     403      201    403
  POST /staff/{id}/invitations               401     403     403      403     403      201    403
  POST /staff/{id}/sign-in-links             401     403     403      403     403      201    403
  GET /staff/{id}/passkeys                   401     200     200      200     200      200    200
  DELETE /passkeys/{id}                      401     404     404      404     404      204    404
  POST /staff/{id}/confirmation              401     403     403      403     403      204    403
  POST /staff/{id}/role                      401     403     403      403     403      204    403
  POST /staff/{id}/clients                   401     403     403      403     403      204    403
  POST /staff/{id}/removal                   401     403     403      403     403      200    403
  DELETE /staff/{id}                         401     403     403      403     403      204    403
  GET /keys                                  401     403     403      403     403      200    403
  GET /keys/{id}/grants                      401     403     403      403     403      200    403
  POST /keys                                 401     403     403      403     403      201    403
  POST /keys/{id}/confirmation               401     403     403      403     403      204    403
  POST /keys/{id}/revocation                 401     403     403      403     403      200    403
  DELETE /keys/{id}                          401     403     403      403     403      204    403

  # The appliance
  GET /pause                                 401     200     200      200     200      200    200
  GET /status                                401     200     403      200     403      200    403
  GET /status/warnings                       401     403     403      403     403      200    403
  GET /backups                               401     200     403      200     403      200    403
  GET /backups/{id}                          401     200     403      200     403      200    403
  POST /backups                              401     403     403      403     403      201    403
  POST /journal/runs                         401     403     403      403     403      201    403
  DELETE /pause                              401     403     403      403     403      204    403
  GET /webhook                               401     403     403      403     403      200    403
  GET /journal/runs/{id}                     401     403     403      403     403      200    403
  POST /webhook                              401     403     403      403     403      200    403
  POST /alerts/test                          401     403     403      403     403      200    403
`);
